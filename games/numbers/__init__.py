"""What the 1-2-3 OY! games share: the deck, sums, the solver and their options.

Start with `game.py`, the base of every number game, and `rules.py`. `sums.py` has the arithmetic,
and `judges.py` judges a move. `solver.py` finds answers, and `moves.py` turns them into moves for
bots and hints.

When skills are chosen, `skills.py` gives their facts, and `practice.py` requires answers to use
them. Races then deal with `posing.py`, and the other games with `fact_deck.py`.
"""
