"""Words that are read aloud for a child to spell: Learn, and the spelling test.

`game.py` steps through a list for both `learn.py` and `spelling_test.py`. `marking.py` marks an
answer. `script.py` holds the words and their sentences, which the word check uses too.
"""
