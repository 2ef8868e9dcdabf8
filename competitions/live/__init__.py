"""Sockets, and the running of matches.

A `Room` (`room.py`) runs one lesson. It holds a `Snapshot` of the lesson, and a `Table`
(`table.py`) for each match. A table applies inputs, commits them through the one writer thread
(`database.py`), and only then sends views (`audience.py`). Read `table.py` first, then `room.py`.
`protocol.py` has what screens may send, and `frames.py` what they are told of the lesson.
`practice/` hosts the same tables for a child outside a lesson.

Every match in the school shares one event loop, so nothing here may block it. Searches go to a
thread (`thinking.py`), and a lesson's slower database work to the pages process (`desk.py`). No
process owns a match: `peers.py` and `bus.py` let several servers play from one log.
"""
