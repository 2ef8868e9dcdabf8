"""The mechanic in which every seat races to make a target from its own hand.

`game.py` runs a round. A race combines one way of scoring (`slap.py`, or the `bonus` package) with
one subject (`sums.py` or `words.py`). With skills, or on a level field, each hand is a `Task` that
`sum_tasks.py` or `word_tasks.py` makes around one fact or word.

`level.py` has the rules of a level field. There `ladder.py` chooses each seat's next item, and
`pace.py` works out the usual time that it races against.
"""
