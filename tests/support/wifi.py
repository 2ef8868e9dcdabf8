"""A loopback proxy that can block WebSockets, or stop carrying traffic with its sockets open."""

import socket
from contextlib import suppress
from threading import Event, Thread


class BadWifi:
    def __init__(self, port, source="127.0.0.1"):
        """`source` is the address that the server sees."""
        self._port, self._source = port, (source, 0)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.blocks_sockets = False
        self.working = Event()
        self.working.set()
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.working.set()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port), None, self._source)
                for ends in ((near, far), (far, near)):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError), source:
            while (data := source.recv(65536), self.working.wait())[0]:
                if self.blocks_sockets and b"upgrade: websocket" in data.lower():
                    source.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                    break
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
