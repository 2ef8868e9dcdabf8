"""Compose's nginx configuration in a real nginx, with stand-ins for Docker's name server and for
the web containers, all on loopback."""

import json
import re
import socket
import socketserver
import ssl
import struct
import subprocess
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import yaml

from tests.support.needs import need
from tests.support.server import ROOT, eventually, free_port
from tests.support.services import Nginx, find

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
WEB = ("web1", "web2")


def nginx_that_resolves():
    for program in (ROOT / ".tools/nginx/sbin/nginx", find("nginx")):
        if program and find(str(program)):
            said = subprocess.run([program, "-v"], capture_output=True, text=True).stderr
            if tuple(map(int, re.findall(r"\d+", said)[:3])) >= (1, 27, 3):
                return program
    return None


def listens_at(service):
    return re.fullmatch(r"serve --host (\S+) --port (\d+)", SERVICES[service]["command"]).groups()


@contextmanager
def running(server):
    with server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


def name_server(addresses):
    class Answer(socketserver.BaseRequestHandler):
        def handle(self):
            query, channel = self.request
            question = query[12 : query.index(0, 12) + 5]
            name = re.sub(rb"[\x00-\x1f]", b".", question[1:-5]).decode()
            record = b""
            if address := addresses.get(name):
                # Docker's name server gives a TTL of ten minutes.
                record = struct.pack("!HHHIH", 0xC00C, 1, 1, 600, 4) + socket.inet_aton(address)
            head = struct.pack("!5H", 0x8180 if record else 0x8183, 1, bool(record), 0, 0)
            channel.sendto(query[:2] + head + question + record, self.client_address)

    return running(socketserver.UDPServer(("127.0.0.1", 0), Answer))


def container(service, address, port):
    class Echo(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"service": service, **self.headers}).encode())

        def log_message(self, *said):
            pass

    return running(HTTPServer((address, port), Echo))


def test_only_nginx_shares_the_network_on_which_the_servers_listen():
    assert not any("network_mode" in each for each in SERVICES.values())
    assert [name for name, each in SERVICES.items() if "ports" in each] == ["nginx"]
    front = {name for name, each in SERVICES.items() if "front" in each.get("networks", ())}
    assert front == {"nginx", *WEB}
    for service in WEB:
        networks = SERVICES[service]["networks"]
        assert networks == {"default": None, "front": {"aliases": [listens_at(service)[0]]}}


def test_nginx_follows_a_server_to_a_new_address_and_keeps_each_lesson_on_one(tmp_path):
    program = need(nginx_that_resolves(), "this needs nginx 1.27.3 or later: see .ci/run")
    assert "sed -Ef /etc/oyclass/by-name.sed" in SERVICES["nginx"]["command"][-1]
    command = ["sed", "-Ef", "by-name.sed", "nginx.conf"]
    site = subprocess.check_output(command, cwd=ROOT / "deploy", text=True)
    ports, addresses, port = {each: free_port() for each in WEB}, {}, free_port()

    with ExitStack() as stack:

        def start(service, address):
            life = stack.enter_context(ExitStack())
            life.enter_context(container(service, address, ports[service]))
            addresses[listens_at(service)[0]] = address
            life.callback(addresses.pop, listens_at(service)[0])
            return life

        names = stack.enter_context(name_server(addresses))
        assert all(f"server {':'.join(listens_at(each))} " in site for each in WEB)
        assert site.count("resolver 127.0.0.11 ") == 1
        site = site.replace("127.0.0.11", f"127.0.0.1:{names.server_address[1]}")
        site = site.replace("valid=2s", "valid=1s")
        first, _second = start("web1", "127.0.0.2"), start("web2", "127.0.0.3")
        nginx = stack.enter_context(Nginx(tmp_path, port, ports.values(), site, program))
        tls = ssl.create_default_context(cafile=nginx.certificate)
        url = f"https://127.0.0.1:{port}"
        tablet = stack.enter_context(httpx.Client(base_url=url, verify=tls, trust_env=False))

        def lessons():
            replies = (tablet.get(f"/ws/lessons/{n}/tablet/") for n in range(24))
            return [each.json()["service"] if each.is_success else None for each in replies]

        eventually(lambda: set(lessons()) == set(WEB), 30)
        usual = lessons()
        assert lessons() == usual

        forged = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
        seen = tablet.get("/", headers=forged).json()
        assert [seen[each] for each in forged] == ["127.0.0.1", "https"]

        first.close()
        eventually(lambda: set(lessons()) == {"web2"}, 30)
        start("web1", "127.0.0.4")
        eventually(lambda: lessons() == usual, 30)

        # nginx starts even while a server is away, and finds it later.
        nginx.kill()
        away = addresses.pop("web2.front")
        nginx.start()
        eventually(lambda: set(lessons()) == {"web1"}, 30)
        addresses["web2.front"] = away
        eventually(lambda: lessons() == usual, 30)
