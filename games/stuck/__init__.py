"""Help for a seat that has missed: an answer to show it, and a list for the teacher.

`watch.py` follows a match's steps to find misses, and `solutions.py` finds an answer that was in
the cards. None of this is in the match's state or log, so a restart forgets it. The only effect on
the record is that an answer copied from a solution is marked as hinted.
"""
