"""A request that is too large is refused before it is stored or parsed."""

import re
import resource
import socket
from http.client import HTTPResponse
from pathlib import Path

import httpx
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile

from oyclass.middleware import limit_body

MB = 1024 * 1024
FILE = {"Content-Type": "multipart/form-data; boundary=b"}
START = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
END = b"\r\n--b--\r\n"


def roster_of(size):
    """An upload's body, in chunks that total exactly `size` bytes."""
    whole, rest = divmod(size - len(START) - len(END), MB)
    lines = b"Ana Li,3B,12345\n" * (MB // 16)
    return [START, *[lines] * whole, lines[:rest], END]


def cap_memory(pid, spare):
    status = Path(f"/proc/{pid}/status").read_text()
    cap = int(re.search(r"VmData:\s+(\d+) kB", status)[1]) * 1024 + spare
    resource.prlimit(pid, resource.RLIMIT_DATA, (cap, cap))


def answer_to(server, start):
    """Sends only the start of a request, and returns the response's status and text."""
    with socket.create_connection(("127.0.0.1", server.port), 30) as sender:
        sender.sendall(b"POST /join/ HTTP/1.1\r\nHost: localhost\r\n" + start)
        with HTTPResponse(sender) as answer:
            answer.begin()
            return answer.status, answer.read().decode()


def test_a_server_with_little_memory_refuses_200_mb_however_it_is_sent(server):
    def post(size, chunked=False):
        length = {} if chunked else {"Content-Length": str(size)}
        return client.post("/join/", content=iter(roster_of(size)), headers=FILE | length)

    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        client.get("/join/")
        # Allow less memory than one copy of the upload. The server's threads need most of that.
        cap_memory(server.children()["pages"], 150 * MB)
        for chunked in (False, True):
            for size in (200 * MB, 12 * MB + 1):
                refusal = post(size, chunked)
                assert (refusal.status_code, "more than 12 MB" in refusal.text) == (413, True)
            # This one reaches Django, which finds no CSRF token in it.
            assert post(12 * MB, chunked).status_code == 403
        assert client.get("/healthz").status_code == 200

    declared = b"Content-Length: 200000000\r\nExpect: 100-continue\r\nAccept-Language: es\r\n\r\n"
    status, page = answer_to(server, declared)
    assert (status, "más de 12 MB" in page) == (413, True)
    endless = b"Transfer-Encoding: chunked\r\n\r\nFFFFFFFF\r\n" + bytes(12 * MB + 1)
    assert answer_to(server, endless)[0] == 413


def test_another_asgi_server_gets_the_same_page():
    sent = []

    async def read_it_all(scope, receive, send):
        while (await receive())["type"] != "http.disconnect":
            pass

    async def receive():
        return {"type": "http.request", "body": bytes(MB), "more_body": True}

    async def send(message):
        sent.append(message)

    async_to_sync(limit_body(read_it_all))({"headers": []}, receive, send)
    assert (sent[0]["status"], b"more than 12 MB" in sent[1]["body"]) == (413, True)


def test_a_request_takes_100_files(office):
    def post(count):
        files = [SimpleUploadedFile(f"{n}.csv", b"Name,Class\nAna,3B") for n in range(count)]
        return office.post("/school/import/", {"file": files})

    assert post(100).status_code == 200
    refusal = post(101)
    assert (refusal.status_code, "more than 100 files" in refusal.text) == (400, True)


def test_a_request_takes_10000_fields(office):
    def post(count):
        form = "&".join(["a=1"] * count)
        return office.post("/school/import/", form, "application/x-www-form-urlencoded")

    assert post(10_000).status_code == 200
    refusal = post(10_001)
    assert (refusal.status_code, "more than 10,000 fields" in refusal.text) == (400, True)
