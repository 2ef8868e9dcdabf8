"""Results out: tidy tables, and gradebooks for other systems.

Start with `kinds.py`, which lists every export and its writer. `datasets.py` has the tables.
`marks.py` works out gradebook marks, which `oneroster.py` and `platforms.py` write, and
`cautions.py` warns of ids that the other system will not match. `making.py` runs an export as a
job. Released columns are guarded by `tests/released`: add new ones, but never rename one.
"""
