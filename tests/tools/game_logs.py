"""Stores logs for each game that has none, whose `version` has been raised, or with new options.

uv run python -m tests.tools.game_logs
"""

import lzma
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from games.bots import STRENGTHS, Bots
from games.dice import Dice
from games.dictation.script import Script, SpokenWord
from games.game import AnyGame, Seating
from games.inputs import Away, Control, Input, Name, Play, Press, Spell, Tick
from games.levels.asking import CheckStart
from games.levels.model import Level
from games.options import Rules, Whole
from games.registry import CHECKS, PLAYABLE
from games.views import Viewer
from games.words.rules import LetterRules
from tests.games.random_play import (
    CLASS_WORDS,
    nonsense,
    random_handicap,
    random_rules,
    random_work,
)
from tests.released import game_numbers
from tests.released.game_logs import (
    FOLDER,
    REFUSED,
    Log,
    Logs,
    differences,
    load,
    opening,
    path_of,
    problem,
    take,
    unlogged,
    word_lists_of,
)

FACTS = ("7 * 8", "5 + 8", "13 - 5", "56 / 7", "3 + 3", "0 + 1")
WORDS = ("because", "their", "said", "don't", "night", "sea")
SCRIPT = Script(
    (
        *(SpokenWord(word, word) for word in WORDS if word != "their"),
        SpokenWord("their", "their", "It is their turn."),
        SpokenWord("may", "May"),
    )
)
RANDOM_MATCHES, MATCHES_AN_OPTION = 16, 3
STEPS_CUT_SHORT, STEPS, STEPS_OF_A_WHOLE_MATCH = 10, 200, 1200
"""After this many, the teacher ends the match."""


def may_record(game: AnyGame, folder: Path = FOLDER) -> bool:
    """False if the game has a stored log that today's rules must still replay."""
    logs = load(game, folder)
    if logs is None or game.version > logs.version:
        return True
    other_lists = game.version == logs.version and logs.word_lists != word_lists_of(game)
    return other_lists and any(differences(game, logs))


def record(game: AnyGame, folder: Path = FOLDER) -> Logs:
    matches = _checks(game) if game.slug in CHECKS else _matches(game)
    return _store(game, Logs(game.version, word_lists_of(game), list(matches)), folder)


def extend(game: AnyGame, logs: Logs, folder: Path = FOLDER) -> Logs:
    """Keeps the stored matches, which show that the new options changed nothing by default."""
    if game.slug in CHECKS:
        new = unlogged(game, logs)
        more = [log for log in _checks(game) if any(getattr(log, name) for name in new)]
    else:
        dice, usual = Dice(game.slug, "new options"), game.rules.resolve({}).as_dict()
        new, candidates = unlogged(game, logs), [random_rules(game, dice) for _ in range(200)]
        chosen = [
            rules
            for name in sorted(new)
            for rules in [e for e in candidates if e.as_dict()[name] != usual[name]][
                :MATCHES_AN_OPTION
            ]
        ]
        first = len(logs.matches)
        more = [_match(game, each, n, dice) for n, each in enumerate(chosen, first)]
    return _store(game, replace(logs, matches=[*logs.matches, *more]), folder)


def _store(game: AnyGame, logs: Logs, folder: Path) -> Logs:
    folder.mkdir(exist_ok=True)
    path_of(game, folder).write_bytes(lzma.compress(msgspec.json.encode(logs)))
    return logs


def _matches(game: AnyGame) -> Iterator[Log]:
    """Each way to play is played through by bots. Then come other options, with disturbances."""
    dice, grades = Dice(game.slug, "logs"), list(game.presets)
    usual = [
        game.usual_rules(grades[(2 + 3 * number) % len(grades)], number)
        for number in range(len(game.variations))
    ]
    for number, rules in enumerate([*usual, usual[0], *_other_rules(game, usual, dice)]):
        yield _match(game, rules, number, dice, number < len(usual), number == len(usual))


def _match(
    game: AnyGame, rules: Rules, number: int, dice: Dice, calm: bool = False, short: bool = False
) -> Log:
    sizes = (6, 3, 9, 2) if game.whole_class else (3, 2, game.max_seats, game.min_seats, 4)
    seats = sizes[number % len(sizes)]
    handicaps = {} if calm else {seat: random_handicap(dice) for seat in range(seats)}
    for seat in handicaps if game.own_work else ():
        pace = {"usual_ms": dice.pick([0, 3000, 20_000]), "settling": dice.chance(0.5)}
        handicaps[seat] = replace(handicaps[seat], work=random_work(dice), **pace)
    room = ((3, 3, 4), {0: (1, 1)}) if number % 2 else ((), {})
    log = Log(rules.as_dict(), Seating(seats, *room, handicaps), f"log-{number}")
    if number % 2 and isinstance(rules, LetterRules):
        log.listed, log.blanks = CLASS_WORDS.listed, CLASS_WORDS.blanks
        log.blocked = tuple(sorted(CLASS_WORDS.blocked))
    elif number % 2:
        log.focus = FACTS
    most = STEPS_OF_A_WHOLE_MATCH if calm else STEPS_CUT_SHORT if short else STEPS
    _play(game, log, 0 if calm else 0.4, most)
    return log


def _other_rules(game: AnyGame, usual: list[Rules], dice: Dice) -> list[Rules]:
    """Enough random rules to try every value of every switch and choice."""

    def settings(rules: Rules) -> set[tuple[str, object]]:
        declared = rules.declared()
        return {e for e in rules.as_dict().items() if not isinstance(declared[e[0]], Whole)}

    candidates = [random_rules(game, dice) for _ in range(200)]
    untried = set().union(*map(settings, candidates)) - set().union(*map(settings, usual))
    chosen: list[Rules] = []
    while untried or len(chosen) < RANDOM_MATCHES:
        chosen.append(max(candidates, key=lambda rules: len(settings(rules) & untried)))
        candidates.remove(chosen[-1])
        untried -= settings(chosen[-1])
    return chosen


def _play(game: AnyGame, log: Log, disturbance: float, most_steps: int) -> None:
    """A disturbance is a wrong or stale move, a timeout, a late or absent seat, or the teacher."""
    dice, seats = Dice(game.slug, log.seed), log.seating.count
    strengths = {seat: dice.pick(list(STRENGTHS.values())) for seat in range(seats)}
    bots, state, now = Bots(game, strengths, log.seed), opening(game, log), 0
    while (deadline := game.deadline(state)) is not None:
        bots.look(state, now)
        due = max(now, min(deadline, bots.due() or deadline))
        if len(log.steps) >= most_steps:
            given: Input = Control(now, "end")
        elif due > now and dice.chance(disturbance):
            at = now + dice.below(due - now)
            misspelled = dice.chance(0.4) and _misspelled(game, state, dice.below(seats), at, dice)
            given = misspelled or nonsense(game, state, seats, at, dice)
        else:
            given = (due < deadline and bots.take(due)) or Tick(due)
        state, now = _log(game, log, state, given), given.at


def _misspelled(game: AnyGame, state: Any, seat: int, at: int, dice: Dice) -> Play | None:
    """A misspelled move for the log, since bots never make one."""
    match move := next(
        game.suggest(game.view(state, Viewer("seat", seat)), state.rules, dice), None
    ):
        case Spell():
            return Play(at, seat, replace(move, cards=move.cards[::-1]))
        case Name():
            return Play(at, seat, replace(move, word=move.word[:-1] + dice.pick("qxz")))
    return None


def _checks(game: AnyGame) -> Iterator[Log]:
    """A check ends by its questions, its time, its teacher, or never being started."""
    check = CHECKS[game.slug]
    questions = FACTS if check.subject == "arithmetic" else WORDS
    for number, repeats in enumerate((2, 20, 20, 20, 20, 1, 0, 0)):
        dice = Dice(game.slug, number)
        seating = Seating(1, handicaps={0: random_handicap(dice)})
        log = Log({}, seating, f"log-{number}", questions * repeats)
        if check.from_a_list or (check.spoken and number in (0, 2)):
            log.focus, log.script = tuple(dice.shuffled(e.word for e in SCRIPT.lines)), SCRIPT
        elif not repeats:
            subject, grade = "arithmetic" if questions is FACTS else "spelling", dice.pick("K135")
            log.plan = CheckStart(Level.starting(subject, grade), grade)
        state, now = opening(game, log), 0
        while (deadline := game.deadline(state)) is not None:
            view = game.view(state, Viewer("seat", 0))
            at = now + dice.below(max(1, min(4000, deadline - now)))
            right = list(game.suggest(view, state.rules, dice))
            typed = [Name(view.cue, each) for each in ("12", "056", "there", "see", "sed", "?")]
            typed += [Name(view.cue, each) for each in ("may", "Night") if log.script]
            others = [dice.pick(typed), Press(view.cue, "pass"), Press(view.cue, "hint")]
            moves = [Play(at, 0, move, dice.below(4000), 100) for move in (*right * 4, *others)]
            given = dice.pick([*moves, *moves, Tick(deadline), Away(at, (0,))])
            if repeats == 1 or (view.phase == "result" and dice.chance(0.8)):
                given = Tick(deadline)
            elif number == 1 and view.cue > 5:
                given = Control(at, "end")
            elif view.phase == "ready":
                given = moves[0]
            # With no clock, a deadline that passes mostly means that the child has left.
            idle = check.from_a_list and deadline - now > 60_000 and given == Tick(deadline)
            if idle and repeats != 1 and dice.chance(0.95):
                given = moves[0]
            state, now = _log(game, log, state, given), given.at
        yield log


def _log(game: AnyGame, log: Log, state: Any, given: Input) -> Any:
    state, effect = take(game, state, given)
    log.steps.append((given, effect))
    return state


def main() -> None:
    due = list(filter(may_record, PLAYABLE.values()))
    if any((logs := load(game)) and game.version > logs.version for game in due):
        game_numbers.store(game_numbers.numbers())
    else:
        # New numbers are added. One that has changed keeps its old value, and so still fails.
        game_numbers.store(game_numbers.numbers() | game_numbers.stored())
    for game in due:
        matches = record(game).matches
        steps = sum(effect != REFUSED for log in matches for _, effect in log.steps)
        print(f"{game.slug}, version {game.version}: {len(matches)} matches, {steps} inputs.")
    for game in PLAYABLE.values():
        if (logs := load(game)) and unlogged(game, logs) and not any(differences(game, logs)):
            print(f"{game.slug}: {len(extend(game, logs).matches)} matches, with its new options.")
    if problems := list(filter(None, map(problem, PLAYABLE.values()))):
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
