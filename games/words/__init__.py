"""What the letter games share: the dictionary, the deck, their options and their judges.

Start with `game.py`, the base of every letter game, and `rules.py`. `dictionary.py` loads the word
lists, and `lexicon.py` applies a class's changes to them for one match. `judges.py` judges a word,
and `search.py` finds words for bots and hints, using `index.py`.

`features.py` gives a word's spelling patterns, and `practice.py` requires words to have the chosen
ones. `meant.py` guesses the word behind a misspelling. data/README says where the lists come from.
"""
