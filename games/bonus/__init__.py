"""What both Bonus games share: the whole class races in one match, and moves along rows of desks.

`game.py` has the rules, on top of `race`. `rows.py` moves seats between desks, `times.py` ranks
them by time, and `deals.py` deals equally hard hands of numbers.
"""
