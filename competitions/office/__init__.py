"""The school office's work: the whole roster, each pupil's record, and the new year.

`importing.py` runs the school's import as a job, and `merging.py` joins two records of one child.
For the new year, read `next_year.py`, which works out the draft, and then `rollover.py`, which
carries it out and undoes it. The pages are in `views/`.
"""
