"""Donkey Oaty: one tile a turn on a crossword board, where every line must stay possible.

`game.py` has the rules, and `words.lines` judges whether a row or a column can be completed.
`search.py` finds moves for bots and hints.
"""
