"""A screen without a browser: a real socket that keeps every frame it is sent."""

import json
import secrets
from contextlib import suppress
from threading import Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import eventually
from tests.support.sums import right_terms, tokens, wrong_terms


class Reader:
    """Expands protocol 2's parts, batches and changes into whole frames."""

    def __init__(self):
        self.lesson, self._text = None, ""

    def read(self, frame):
        match frame["type"]:
            case "part":
                self._text += frame["text"]
                if frame["last"]:
                    text, self._text = self._text, ""
                    yield from self.read(json.loads(text))
            case "views":
                for each in frame["views"]:
                    yield from self.read(each)
            case "changes":
                lesson = self.lesson | frame["set"]
                for name, rows in frame["rows"].items():
                    changed = {row["id"]: row for row in rows}
                    lesson[name] = [changed.get(row["id"], row) for row in lesson[name]]
                yield from self.read(lesson)
            case kind:
                if kind == "lesson":
                    self.lesson = frame
                yield frame
                yield from ({"type": "ack", "key": key} for key in frame.get("acks", ()))


class Socket:
    """A tablet's or adult's socket. It uses protocol 1 by default, to show that old tablets still
    play.

    `history` has every frame as it was sent. `frames` has those since the last connection, expanded
    by `Reader` in protocol 2.
    """

    def __init__(self, server, lesson_id, role, cookie, origin=None, version=1):
        self._begin(server, f"/ws/lessons/{lesson_id}/{role}/", cookie, origin, version)

    def _begin(self, server, path, cookie, origin, version):
        self.version = version
        self._address = server.url.replace("http", "ws", 1) + path
        self._address += "?v=2" if version == 2 else ""
        self._options = {
            "origin": server.url if origin is None else origin or None,
            "additional_headers": {"Cookie": cookie},
            "ssl": server.tls,
            "proxy": None,
            "ping_interval": None,
        }
        self.history = []
        self.answers_pings = True
        self.open()

    def open(self):
        self.frames, self.closed = [], False
        self._connection = connect(self._address, **self._options)
        self._socket = self._connection.__enter__()
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def close(self):
        self._connection.__exit__(None, None, None)
        self._reader.join()

    def reconnect(self):
        self.close()
        self.open()

    def _read(self):
        reader = Reader()
        with suppress(ConnectionClosed):
            for text in self._socket:
                frame = json.loads(text)
                self.history.append(frame)
                self.frames.extend(reader.read(frame) if self.version == 2 else [frame])
                if frame["type"] == "ping" and self.answers_pings:
                    self.try_send({"type": "pong", "id": frame["id"]})
        self.closed = True

    def send(self, message):
        self._socket.send(json.dumps(message) if isinstance(message, dict) else message)

    def try_send(self, message):
        with suppress(ConnectionClosed):
            self.send(message)

    def latest(self, kind, **fields):
        matching = (f for f in reversed(self.frames) if f["type"] == kind)
        return next((f for f in matching if fields.items() <= f.items()), None)

    def wait(self, kind, check=bool, **fields):
        """Waits until the latest frame of a kind passes `check`, and returns it."""
        return eventually(lambda: (f := self.latest(kind, **fields)) and check(f) and f, 40)

    def ask(self, message, key=None):
        """Sends a request, and returns the `ack` or `refused` frame that answers it."""
        key, seen = key or secrets.token_hex(6), len(self.frames)
        self.send({**message, "key": key})
        return eventually(
            lambda: next((f for f in self.frames[seen:] if f.get("key") == key), None)
        )

    def must(self, message):
        """Like `ask`, but fails the test if the request is refused."""
        answer = self.ask(message)
        assert answer["type"] == "ack", answer
        return answer

    def in_phase(self, phase, number=None, **fields):
        def check(frame):
            view = frame["view"]
            return not frame["hold"] and view["phase"] == phase and number in (None, view["round"])

        return self.wait("view", check, **fields)

    @property
    def view(self):
        return self.wait("view")["view"]

    @property
    def hand(self):
        zones = self.view.get("zones", [])
        return next((zone.get("cards", []) for zone in zones if zone["name"] == "hand"), [])

    def move(self, **move):
        frame = self.wait("view")
        return {
            "type": "move",
            "match": frame["match"],
            "move": {"cue": frame["view"]["cue"], **move},
        }

    def press(self, button):
        return self.move(kind="press", button=button)

    def answer(self, right=True):
        """A move that is right or wrong as asked, or None if the hand has no right one."""
        hand, view = self.hand, self.view
        build = next((a for a in view.get("actions", []) if a["kind"] == "sum"), {})
        fewest, signs = build.get("fewest", 2), build.get("operations", "+-")
        find = right_terms if right else wrong_terms
        terms = find([card["value"] for card in hand], view["target"]["value"], fewest, signs)
        return terms and self.move(kind="sum", tokens=tokens(terms, [card["id"] for card in hand]))

    def control(self, name, match=None, number=None):
        """The request that one of the teacher's buttons would send now."""
        frame = self.wait("view", **({"match": match} if match else {}))
        offers = [o for o in frame["view"]["offers"] if o["name"] == name]
        offer = next(o for o in offers if number in (None, o.get("round")))
        return {
            "type": "control",
            "match": frame["match"],
            "name": name,
            "cue": offer.get("cue", 0),
        }
