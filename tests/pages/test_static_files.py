"""Static files, which the real server answers before the request reaches Django."""

import json

import httpx
from django.conf import settings

from tests.support.server import LOOPBACK, ROOT


def test_a_file_comes_whole_compressed_in_part_or_not_again(server):
    name = next((ROOT / "static").rglob("tokens.css")).relative_to(ROOT / "static").as_posix()
    hashed = json.loads((settings.STATIC_ROOT / "staticfiles.json").read_text())["paths"][name]
    path, stored = f"/static/{hashed}", (settings.STATIC_ROOT / hashed).read_bytes()
    with httpx.Client(base_url=server.url, headers={"Accept-Encoding": ""}, **LOOPBACK) as browser:
        whole = browser.get(path)
        assert whole.content == stored
        assert whole.headers["Content-Type"].startswith("text/css")
        assert whole.headers["X-Content-Type-Options"] == "nosniff"
        assert "immutable" in whole.headers["Cache-Control"]
        small = browser.get(path, headers={"Accept-Encoding": "gzip"})
        assert (small.headers["Content-Encoding"], small.content) == ("gzip", stored)
        part = browser.get(path, headers={"Range": "bytes=3-9"})
        assert (part.status_code, part.content) == (206, stored[3:10])
        assert browser.get(path, headers={"Range": "bytes=9999999-"}).status_code == 416
        again = browser.get(path, headers={"If-None-Match": whole.headers["ETag"]})
        assert (again.status_code, again.content) == (304, b"")
        assert browser.head(path).headers["Content-Length"] == str(len(stored))
        assert browser.post(path).status_code == 405
        assert browser.get("/static/missing.css").status_code == 404
