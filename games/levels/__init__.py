"""A level for each child, estimated from their answers and times, and the work that suits it.

An "item" is one fact or word. `difficulty.py` rates each item, and `model.py`, the place to start,
updates a level after each answer. `asking.py` uses the level to choose a check's next question, and
`work.py` to choose a seat's items for a game. Both aim at three right in four.

Difficulties and weights are judgements, and are not learned from a school's answers.
docs/performance.md says how well the model predicts.
"""
