"""The Python names that other programs are offered, beside every one of version 1's.

They are what it takes to add a game, play one, and run a tournament's format. A release records
only these, and must then keep them for ever. Any other name may change.
"""

from collections.abc import Iterator

from tests.released.python_names import Source

OFFERED = {
    "games.bots": "STRENGTHS",
    "games.cards": "Cards",
    "games.dice": "Dice",
    "games.events": "*",
    "games.flow.state": "State padded put",
    "games.game": "Game Outcome Refused Seating Step",
    "games.inputs": "*",
    "games.mechanics.turns": "DEAL BuildingGame TurnRules Turns",
    "games.numbers.game": "NumberGame",
    "games.numbers.rules": "ValueRules presets_for",
    "games.options": "Rules Variation gettext_noop",
    "games.registry": "GAMES",
    "games.simulation": "play_out",
    "games.verdicts": "Verdict",
    "games.views": "*",
    "competitions.formats.draws": "FORMATS draw format_of",
    "competitions.formats.event": "Event Mark Meeting Table",
    "competitions.formats.format": "Format",
    "competitions.formats.standings": "Standing",
}
"""By module. A class comes with its public members, and `*` is every public name."""


def is_offered(path: str) -> bool:
    for module, names in OFFERED.items():
        if path == module:
            return True
        if path.startswith(f"{module}."):
            return names == "*" or path.removeprefix(f"{module}.").split(".")[0] in names.split()
    return False


def promised_by(release: str, source: Source) -> Iterator[str]:
    """The lines of this release's `python.txt`."""
    if release == "version-1":
        return source.names()
    return (each for each in source.names(OFFERED) if is_offered(each.partition("(")[0]))
