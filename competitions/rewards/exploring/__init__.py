"""A child's map of islands, their badges and their next goal, all computed from their answers.

Read `finds.py` first: an item is "found" once the child has got it right for a star. `islands.py`
groups the finds by skill and word list, and a `Voyage` holds one child's finds and islands. Nothing
fades with time, and nothing shows a level or another child.
"""
