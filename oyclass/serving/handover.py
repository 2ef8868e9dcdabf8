"""Passing an open socket to another process, over a socket pair called a line."""

import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress

logger = logging.getLogger(__name__)

VISITOR, DESK = b"v", b"d"
"""What a socket is: a browser's, or one end of the link between play and the desk."""

_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nRetry-After: 5\r\n"
    b"Connection: close\r\n\r\nThis server has all the connections that it can take. Try again.\n"
)


def pair() -> tuple[socket.socket, socket.socket]:
    """The two ends of a line between processes."""
    ends = socket.socketpair()
    if sys.platform == "win32":
        # There it is TCP, which would keep a short message back until the last was acknowledged.
        for end in ends:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return ends


def send(line: socket.socket, pid: int, kind: bytes, given: socket.socket) -> None:
    """Keep `given` open until a byte comes back, since macOS may lose it on the way otherwise."""
    if sys.platform == "win32":
        shared = given.share(pid)
        line.sendall(kind + len(shared).to_bytes(2) + shared)
    else:
        socket.send_fds(line, [kind], [given.fileno()])


def receive(line: socket.socket) -> Iterator[tuple[bytes, socket.socket]]:
    """Yields each socket that is sent, with its kind, until the sender closes the line."""
    with suppress(ConnectionError):
        while True:
            if sys.platform == "win32":
                kind, size = line.recv(1), int.from_bytes(line.recv(2, socket.MSG_WAITALL))
                given = [socket.fromshare(line.recv(size, socket.MSG_WAITALL))] if kind else []
            else:
                kind, numbers, _flags, _address = socket.recv_fds(line, 1, 1)
                given = [socket.socket(fileno=each) for each in numbers]
            if not kind:
                return
            line.sendall(b"!")
            if not given:
                logger.warning("A connection was lost: this process may open no more files")
            yield from ((kind, each) for each in given)


def turn_away(visitor: socket.socket, most: int) -> None:
    logger.warning("A connection was refused: a process on this system can hold %s", most)
    with visitor, suppress(OSError):
        visitor.setblocking(False)
        visitor.send(_FULL)
        # Closing with its request unread would reset the connection, and lose the answer.
        visitor.recv(65_536)
