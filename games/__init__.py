"""The rules of the card games. Pure Python: no Django, no clock and no I/O.

A game is a stateless `game.Game`. It starts a frozen state from a seed, applies `inputs` to it,
emits `events`, and builds `views` of it. Every input carries the match's time and all chance comes
from the seed, so a stored log replays exactly. Read `game.py` first, and then a short game such as
`tots.py`. `registry.py` lists them all, and docs/interfaces.md says which names other programs may
rely on.

Most games inherit from one mechanic (`mechanics`, `race` or `bonus`) and one subject (`numbers` or
`words`), which are all built on `flow`. A game's module starts with its rules. The OY! games are
Don Green's, and "the sheet" is his printed rules. A "ruling" is oyclass's answer to a question that
the sheet leaves open; those for every game are in `flow/__init__.py`.

Some words are used throughout:
- Seat: one side in a match, which is a child, a pair, a team or a bot. Seats count from 0.
- Stock: the face-down cards that have not been dealt.
- Sum: any calculation with two or more cards. Fact: a sum and the number that it equals.
- Cue: a number that goes up whenever there is something new to answer. Each move quotes it.
- Skill: a set of facts or words to practise, such as `times-7` or `silent-e`.
- Turned back: refused for not using the chosen skill, with no penalty and nothing recorded.
- Posed: dealt around one chosen fact or word, instead of from a shuffled stock.
- Open field: every seat gets equally hard work. Level field: each gets work at its own level.
"""
