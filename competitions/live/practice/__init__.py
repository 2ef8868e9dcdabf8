"""A child's own practice, outside any lesson: its socket, and the room that hosts its table.

The page only draws the screen. Opening the socket starts the session, or resumes today's unfinished
one. The address's `do` is `daily`, a game's slug, `work-<id>` for set work, or `session-<id>`,
which the screen switches to so that a reload never starts another.

Read `room.py` first. It sends a tablet's `lesson` frame (`stage.py`), so the tablet's own code
draws any game or check. The clock runs only while a screen is connected. Past the daily cap a game
ends after its round and a check runs to its end, but set work is never stopped. nginx sends one
child's sockets to one process; if they are split, each carries on from the shared log.
"""
