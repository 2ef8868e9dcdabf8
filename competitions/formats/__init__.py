"""Draws and standings for tournaments. Pure Python, with no Django, clock or I/O.

Describe a tournament as an `event.Event`, whose entrants are positive integers. `draws.draw` gives
a round's tables, and `draws.format_of` gives the `Format`, which counts the rounds and ranks the
entrants. Nothing is stored between calls, not even a bracket, so after a corrected result you just
ask again. The same event always gives the same draw.

    event = Event("swiss", entrants=(1, 2, 3, 4), rounds=3)
    tables = draw(event, 1, here=event.active)
    played = [
        Meeting(1, t, "played", {t.entrants[0]: Mark(place=1), t.entrants[1]: Mark(place=2)})
        for t in tables
    ]
    event = replace(event, fields={1: event.active}, meetings=tuple(played))
    standings = format_of(event).standings(event)

The formats are made for a classroom, where nobody should sit and watch: losers play on for places,
and those with no opponent get friendlies. Read `event.py` first, then `draws.py`. `teams.py` stands
apart: it divides a class into pairs and teams.
"""
