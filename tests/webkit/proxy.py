"""A loopback proxy that hears of every error on the pages that it carries, and can cut sockets.

WebKit's driver has no console to read and cannot run a script before a page's own, so the proxy
puts `watch.js` at the top of each page. The page's security policy is left as it is.
"""

import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

WATCH = "/webkit-watch.js"
SCRIPT = Path(__file__).with_name("watch.js").read_bytes()
REWRITTEN = ("content-length", "transfer-encoding", "connection")


class WatchingProxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behind = ("127.0.0.1", server_port)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.errors = []
        self.web_sockets = set()
        self.lets_sockets_through = Event()
        self.lets_sockets_through.set()

    def __enter__(self):
        Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.cut_sockets()
        self.server_close()

    def cut_sockets(self):
        """Cuts every WebSocket, and refuses new ones until `lets_sockets_through` is set."""
        self.lets_sockets_through.clear()
        for each in list(self.web_sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # If either end has gone, the other sees its connection close, as it would with no proxy.
        with suppress(OSError, HTTPException):
            super().handle()

    def log_message(self, *parts):
        pass

    def do_GET(self):
        if self.path == WATCH:
            self._reply(200, [("Content-Type", "text/javascript")], SCRIPT)
        elif self.headers["Upgrade"]:
            self._carry_socket()
        else:
            self._pass_on(None)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if self.path == WATCH:
            self.server.errors.append(body.decode())
            self._reply(200, [], b"")
        else:
            self._pass_on(body)

    def _pass_on(self, body):
        del self.headers["Accept-Encoding"]
        with closing(HTTPConnection(*self.server.behind)) as far:
            far.request(self.command, self.path, body, dict(self.headers))
            reply = far.getresponse()
            content = reply.read()
        if reply.status >= 400 and self.path.startswith("/static/"):
            self.server.errors.append(f"{self.path}: {reply.status}")
        if reply.headers.get_content_type() == "text/html":
            content = content.replace(b"<head>", f'<head><script src="{WATCH}"></script>'.encode())
        self._reply(reply.status, reply.getheaders(), content)

    def _reply(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in REWRITTEN:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _carry_socket(self):
        self.close_connection = True
        self.server.web_sockets.add(self.connection)
        if not self.server.lets_sockets_through.is_set():
            return
        lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items())]
        with socket.create_connection(self.server.behind) as far:
            far.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
            Thread(target=_carry, args=(far, self.connection), daemon=True).start()
            _carry(self.connection, far)
