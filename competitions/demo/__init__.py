"""A made-up school to try things in.

`school.py` creates the school, classes and pupils at once. `term.py` then plays its past, a week at
a time, while the server is already running. The simulated children in `pupils.py` play through the
real rules, so every report, level and board comes from real answers. Each other file adds one
feature's examples. Read `term.py` first.
"""
