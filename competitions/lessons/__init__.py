"""A lesson: its code, its tablets and the children on them.

A browser that gives the code, scans the projector or shows a card becomes a `Device`, known by a
cookie that works only for that lesson. An `Attendance` puts a pupil on a device. A tournament's
lobby is a `Lesson` with guests in place of a class. Read `models.py`, then `joining.py`.

This package knows nothing of games, and cannot import `live`. After a change that screens should
see, send `lesson_changed`.
"""
