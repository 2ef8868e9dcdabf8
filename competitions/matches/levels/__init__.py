"""Each child's level, the skills that a teacher has chosen, and the work that follows from both.

The model itself is `games.levels`. Here `evidence.py` finds the answers that count, and
`reading.py`, which to read first, feeds them to the model and caches the result. A move never
updates a level. `work.py` turns levels and skills into a seat's work.

A level belongs to the pupil, so it follows them to a new class and a new year. A pin follows them
until the class that set it closes. Chosen skills stay with the class. Levels are for the class's
own teachers and administrators: never show one to a child, a family, a supply teacher or a
coordinator.
"""
