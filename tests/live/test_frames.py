"""Reading and writing WebSocket frames, with no server."""

import asyncio
import json
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet import tcp
from twisted.internet.testing import MemoryReactorClock
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN

from competitions.live.protocol import LARGEST_FRAME_BYTES
from competitions.live.screen import LARGEST_SENT_BYTES, Screen
from oyclass.sockets import DirectProtocol


class Line:
    """An open socket: the server's end, and a browser's end that another library parses."""

    def __init__(self, ours, theirs):
        reactor = MemoryReactorClock()
        factory = WebSocketFactory(None, reactor=reactor)
        factory.setProtocolOptions(
            maxMessagePayloadSize=LARGEST_FRAME_BYTES, openHandshakeTimeout=0, failByDrop=True
        )
        self.protocol = protocol = DirectProtocol()
        protocol.factory = factory
        self.transport = tcp.Server(ours, protocol, ("127.0.0.1", 1), None, 1, reactor)
        protocol.makeConnection(self.transport)
        # What the handshake would have set.
        protocol.state, protocol.websocket_version, protocol.client_addr = (
            protocol.STATE_OPEN,
            13,
            0,
        )
        protocol.current_frame, protocol.inside_message = None, False
        self.heard = []
        protocol.application_queue = SimpleNamespace(put_nowait=self.heard.append)
        self._theirs, self._browser = theirs, ClientProtocol(None, state=OPEN, max_size=None)
        theirs.setblocking(False)

    def read(self):
        with suppress(BlockingIOError):
            while True:
                self._browser.receive_data(self._theirs.recv(2**20))
        return [bytes(frame.data) for frame in self._browser.events_received()]


@pytest.fixture
def line():
    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        socket.create_connection(door.getsockname()) as theirs,
        door.accept()[0] as ours,
    ):
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        yield Line(ours, theirs)


def test_frames_of_any_size_arrive_whole_and_in_order_even_through_a_full_socket(line):
    sizes = [1, 125, 126, 65_535, 65_536, 3_000_000, 7]
    sent = [bytes([65 + place]) * size for place, size in enumerate(sizes)]
    read = []
    for each in sent:
        line.protocol.write(each)
        read += line.read()
    line.protocol.handle_reply({"type": "websocket.send", "text": "é" * LARGEST_FRAME_BYTES})
    sent.append("é".encode() * LARGEST_FRAME_BYTES)
    assert len(read) < len(sizes), "the socket was meant to fill"
    while len(read) < len(sent):
        assert not line.transport.doWrite()
        read += line.read()
    assert read == sent


def from_browser(data, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


def test_messages_are_read_the_same_however_they_are_cut_up(line):
    texts = ["", "\0é", *("x" * size for size in (124, 125, 126, 127, 128, 1024, 1025))]
    for text in texts:
        data = from_browser(text.encode())
        for piece in (data, data + data, data[:3], data[3:]):
            line.protocol.dataReceived(piece)
    assert [each["text"] for each in line.heard] == [text for text in texts for _ in range(4)]

    # The rest of a frame may look like a whole one.
    inner = from_browser(b"inner")
    line.protocol.dataReceived(bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]))
    line.protocol.dataReceived(inner)
    assert line.heard[-1] == {"type": "websocket.receive", "bytes": inner}


@pytest.mark.parametrize(
    "reads",
    [
        [from_browser(b"x" * (LARGEST_FRAME_BYTES + 1))],
        [from_browser(b"\xff")],
        [from_browser(b"not masked", mask=False)],
        [from_browser(b"half", fin=False), from_browser(b"another")],
    ],
    ids=["too large", "not UTF-8", "not masked", "inside another"],
)
def test_an_unsound_message_closes_the_socket_unheard(line, reads):
    for data in reads:
        line.protocol.dataReceived(data)
    assert (line.heard, line.protocol.state) == ([], DirectProtocol.STATE_CLOSED)


@pytest.mark.parametrize("content", [object(), "x" * LARGEST_SENT_BYTES], ids=["odd", "huge"])
def test_a_frame_that_cannot_be_sent_is_logged_and_its_screen_is_told(caplog, content):
    sent = []

    async def send(message):
        sent.append(message)

    screen = Screen("projector", None, send)
    asyncio.run(screen.send({"type": "lesson", "pupils": content}))
    bye, close = sent
    assert json.loads(bye["text"]) == {"type": "bye", "reason": "unsendable"}
    assert (close["type"], screen.open) == ("websocket.close", False)
    assert "A lesson frame could not be sent to a projector" in caplog.text


def test_a_socket_that_is_closing_is_no_fault(caplog):
    async def send(message):
        raise ConnectionResetError

    screen = Screen("tablet", 1, send)
    asyncio.run(screen.acknowledge("key"))
    assert (screen.open, caplog.text) == (False, "")
