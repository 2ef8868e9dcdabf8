"""Star totals, and what stars are used for: characters, the map, badges and class goals.

`games/stars` decides what an answer earns, and that is stored on its `Attempt`. Totals are summed
from the attempts each time, so voiding a round, moving results or merging pupils needs no extra
bookkeeping. Only deleting attempts does, which `banking.py` handles.

Read `totals.py` first. `wardrobe.py` spends stars on the things in `catalogue.py`, `exploring/` has
the map and badges, `goals/` the class's goal, and `results.py` a child's result after a game.
Turning a class's rewards off only hides all this: nothing is deleted.
"""
