"""Seasons, which add contests and tournaments into one champion house or class.

A season stores no points. `events.py` finds the contests and tournaments that end within its days,
`points.py` turns their places into points, and `standings.py` builds the table, so a corrected
result carries through. A season can also add up one tournament's age bands. Read `points.py` first.
"""
