"""A class's spelling lists and its allowed and blocked words, and a school's languages.

`reading.py` turns pasted text into words and sentences, with the heuristics in `layout/`, and
`spellings.py` saves them. `lists.py` decides which list a child has on a day. `vocabulary.py`
combines lists, rules and language into the record that a match stores, so a match keeps the lists
that it began with. The dictionary itself is in `games/words`.

Words are played, stored and exported in lower case, and capitals are only for display. Lists belong
to a class, so a new year's classes begin with none. Read `models.py` first.
"""
