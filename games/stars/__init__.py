"""How many stars a right answer earns.

`jars.py` watches a match's inputs and events, and pays for time spent playing. `guessing.py`
decides whether a tablet is guessing. Stars are no part of a match's state or log, so a replay works
them out again.
"""
