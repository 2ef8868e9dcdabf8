"""Running a plan in a live lesson.

Next is a POST (`views.py`), so the school's lock puts two taps in order, and the `turn` that it
sends makes the second do nothing. `stepping.py` then ends what is on and starts the step. Nothing
moves on by itself, and no step is shortened when the lesson runs late.
"""
