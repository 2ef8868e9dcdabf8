"""Stored logs of each game, and how today's rules replay them."""

import lzma
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from games.check import CheckRules
from games.dictation.script import Script
from games.game import AnyGame, Refused, Seating
from games.inputs import Input
from games.levels.asking import CheckStart
from games.registry import CHECKS
from games.words.dictionary import lists_version
from games.words.letters import Letter
from games.words.lexicon import Vocabulary
from games.words.rules import LetterRules

FOLDER = Path(__file__).parent / "games"
TOOL = "uv run python -m tests.tools.game_logs"
REFUSED = {"refused": True}


class Log(msgspec.Struct):
    """One match. It names every option, so a changed default or preset does not alter it."""

    options: dict[str, Any]
    seating: Seating
    seed: str
    focus: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    blanks: tuple[Letter, ...] = ()
    steps: list[tuple[Input, dict[str, Any]]] = []
    """Each input, and what came of it."""
    plan: CheckStart | None = None
    script: Script | None = None


class Logs(msgspec.Struct):
    version: int
    word_lists: str
    """Of a letter game. No match is carried on under other lists than it started with."""
    matches: list[Log]


def path_of(game: AnyGame, folder: Path = FOLDER) -> Path:
    return folder / f"{game.slug}.json.xz"


def load(game: AnyGame, folder: Path = FOLDER) -> Logs | None:
    path = path_of(game, folder)
    if not path.exists():
        return None
    return msgspec.json.decode(lzma.decompress(path.read_bytes()), type=Logs)


def word_lists_of(game: AnyGame) -> str:
    return lists_version() if issubclass(game.rules, LetterRules) else ""


def unlogged(game: AnyGame, logs: Logs) -> set[str]:
    """The options that the game has gained since its logs were stored."""
    if game.slug in CHECKS:
        check = CHECKS[game.slug]
        needs = {"plan": not check.from_a_list, "script": check.spoken}
        stored = {name for name in needs if any(getattr(log, name) for log in logs.matches)}
        return {name for name, needed in needs.items() if needed} - stored
    return game.rules.declared().keys() - {name for log in logs.matches for name in log.options}


def opening(game: AnyGame, log: Log) -> Any:
    rules = replace(game.rules.resolve(log.options), focus=log.focus)
    if log.plan or log.script:
        rules = CheckRules(practice=False, focus=log.focus, plan=log.plan, script=log.script)
    if isinstance(rules, LetterRules):
        words = Vocabulary(listed=log.listed, blocked=frozenset(log.blocked), blanks=log.blanks)
        rules = rules.knowing(words)
    return game.start(rules, log.seating, log.seed)


def take(game: AnyGame, state: Any, given: Input) -> tuple[Any, dict[str, Any]]:
    """The next state, and what came of the input, as plain JSON."""
    try:
        step = game.apply(state, given)
    except Refused:
        return state, REFUSED
    effect = {
        "events": step.events,
        "deadline": game.deadline(step.state),
        "result": game.outcome(step.state),
    }
    return step.state, msgspec.json.decode(msgspec.json.encode(effect))


def agrees(stored: Any, found: Any) -> bool:
    """Equal, but for keys that have been added since."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return all(key in found and agrees(value, found[key]) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(found, list):
        return len(stored) == len(found) and all(map(agrees, stored, found))
    return bool(stored == found)


def differences(game: AnyGame, logs: Logs) -> Iterator[str]:
    """The first step of each match at which today's rules part from the log."""
    for number, log in enumerate(logs.matches, 1):
        state = opening(game, log)
        for place, (given, stored) in enumerate(log.steps, 1):
            state, found = take(game, state, given)
            if not agrees(stored, found):
                yield f"match {number}, step {place}: {given}\n  was: {stored}\n  is:  {found}"
                break


def problem(game: AnyGame, folder: Path = FOLDER) -> str:
    """What is wrong and what to do about it, or nothing."""
    logs, record = load(game, folder), f"run `{TOOL}`"
    if logs is None:
        return f"{game.slug} has no stored log: {record}."
    if game.version < logs.version:
        return f"{game.slug} has been at version {logs.version}. A version never goes down."
    if game.version > logs.version:
        return f"{game.slug}'s log is of version {logs.version}, not {game.version}: {record}."
    try:
        difference = next(differences(game, logs), "")
    except Exception as error:
        error.add_note(_undo_or_raise(game))
        raise
    if not difference:
        new = ", ".join(sorted(unlogged(game, logs)))
        return new and f"No stored match of {game.slug} has {new}: {record}."
    if logs.word_lists != word_lists_of(game):
        return f"The word lists have changed since {game.slug}'s log was stored: {record}."
    return f"{_undo_or_raise(game)}\n{difference}"


def _undo_or_raise(game: AnyGame) -> str:
    return (
        f"The rules of {game.slug} have changed, so a match in progress would replay differently "
        f"after an upgrade. Undo the change, or set `version = {game.version + 1}` in "
        f"{type(game).__name__} and run `{TOOL}`."
    )
