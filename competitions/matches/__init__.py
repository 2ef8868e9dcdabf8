"""The record of play: matches, seats, the log, results and attempts.

Read `models.py` first. A match is decided in `drafts.py`, for a `Venue`, which needs no lesson.
`starting.py`, `practice.py` and `checks.py` start the three kinds. While `live` plays it, `log.py`
writes each input with the attempts and results that come of it. `ending.py` ends a match from
outside, and `renaming.py` and `reassigning.py` correct who played.

On SQLite every move waits for any write transaction. So starting or ending a match first does its
slow reading and thinking, and then checks and writes in one short transaction.
"""
