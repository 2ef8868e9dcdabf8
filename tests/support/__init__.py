"""Helpers that the tests share. The common fixtures are in `tests/conftest.py`.

| To | Start with |
|---|---|
| Make a school, a class or a lesson | `school.py` |
| Store results without playing | `record.py`, `practised.py`, `contest.py` |
| Read a page and send its forms | `tabs.py`, `office.py`; `cup.py` for a tournament |
| Play over real sockets | `classroom.py`, `sockets.py` |
| Play in Chromium | `browser.py`, `child.py`, `speller.py` |
| Run a real server, or move its clocks | `server.py`, `stepped.py`; `hobbled.py` for faults |
"""
