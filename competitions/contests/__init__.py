"""Contests over some days between teams, classes, houses or schools, and their seasons.

A `Contest` is one window of days, and one that repeats makes the next when it closes. `counting.py`
adds children's stars into `SideDay` rows, which name no child, and `scoring.py` turns those into a
score. Boards read nothing else. A move does no work for a contest: `running.run_contests` polls for
new and corrected answers, and recounts only their days. After the close, the scores and places are
stored and never change.

Read `scoring.py` first, then `models.py` and `running.py`.
"""
