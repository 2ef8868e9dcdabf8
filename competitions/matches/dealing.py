"""What games are dealt from, and which chosen skills each can deal."""

from dataclasses import replace
from typing import Any

from competitions.matches.venue import Venue, Where
from competitions.words.vocabulary import from_record
from games.game import AnyGame
from games.levels.difficulty import Subject
from games.options import BadOptions, Rules, Value, skill_keys
from games.words.rules import LetterRules


def subject_of(game: AnyGame) -> Subject:
    return "spelling" if issubclass(game.rules, LetterRules) else "arithmetic"


def with_words(rules: Rules, where: Where) -> Rules:
    if not isinstance(rules, LetterRules):
        return rules
    vocabulary = from_record(Venue.of(where).words)
    assert vocabulary is not None
    return rules.knowing(vocabulary)


def check_dealable(rules: Rules) -> None:
    """Raises `BadOptions`. The rules of a letter game must come from `with_words`."""
    rules.check()
    if isinstance(rules, LetterRules):
        rules.check_words()


def changed_if_possible(rules: Rules, **options: Value) -> Rules | None:
    changes: dict[str, Any] = options
    changed = replace(rules, **changes)
    try:
        check_dealable(changed)
    except BadOptions:
        return None
    return changed


def dealable_among(skills: str, rules: Rules) -> list[str]:
    """The keys among `skills` that the game can deal with these options and words."""
    return [key for key in skill_keys(skills) if changed_if_possible(rules, skills=key)]
