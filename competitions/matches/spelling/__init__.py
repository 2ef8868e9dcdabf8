"""Learn and the spelling test in the record: who is asked what, and their marks.

A test has no model of its own. Its marks are the attempts in the matches that name its list, so
they reach levels, reports and exports like any answer, and retention deletes them with the rest. A
test that is cut short goes on in a new match, a paper is a `typed_in` match, and a retake sets the
earlier matches aside. Read `marks.py` first.
"""
