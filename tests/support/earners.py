"""Simulated pupils and random tappers who play real matches, to measure the stars they earn.

They know nothing of how stars are earned.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from msgspec.structs import replace as changed

from games.bots import Strength, plan
from games.check import CheckRules
from games.dice import Dice
from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import Handicap, Lay, Name, Pick, Place, Play, Press, Spell, Sum, Tick
from games.levels.asking import CheckStart
from games.levels.model import Level
from games.levels.pools import pool
from games.levels.work import work_for
from games.numbers.facts import Fact
from games.race.pace import paced
from games.registry import CHECKS, PLAYABLE
from games.stars.jars import Jars
from games.tables_check import tables_questions
from games.views import (
    AddLetter,
    Answer,
    BuildSum,
    BuildWord,
    Button,
    Call,
    LayCard,
    LayLetter,
    NameWord,
    PickCards,
    PlaceTile,
    Viewer,
)

GO_ON = ("ready", "cover", "again", "next", "agree")


@dataclass(frozen=True)
class Pupil:
    """A simulated child: a bot that also misspells words and types answers to checks."""

    strength: Strength
    grade: int
    """How many grades above the class's the child works, or below if negative."""
    typing_ms: int

    def plan(self, game, view, rules, dice):
        asked = next((each for each in view.actions if isinstance(each, Answer)), None)
        if asked:
            return self._typed(asked, view, dice)
        if game.slug in CHECKS:
            return self.typing_ms, Press(view.cue, view.actions[0].name)
        planned = plan(game, view, rules, self.strength, dice)
        if planned and dice.chance(self.strength.slips):
            ms, move = planned
            if isinstance(move, Spell) and not move.letters:
                return ms, changed(move, cards=(*move.cards[1:], move.cards[0]))
            if isinstance(move, Name) and move.word:
                return ms, changed(move, word=move.word + move.word[-1])
        return planned

    def _typed(self, asked, view, dice):
        right = asked.question if asked.spoken else str(Fact.read(asked.question).value)
        ms = self.typing_ms * dice.between(0.6, 1.4) * (1 + len(right) / 3 if asked.spoken else 1)
        if 0 < asked.within < ms:
            return asked.within, Name(view.cue)
        wrong = right + right[-1] if asked.spoken else str(int(right) + 1)
        return int(ms), Name(view.cue, wrong if dice.chance(self.strength.slips) else right)


@dataclass(frozen=True)
class Tapper:
    """A player who makes random moves of the kind that the screen asks for, without thinking."""

    ms: int
    grade: int = 0

    def plan(self, game, view, rules, dice):
        asked = next((each for each in view.actions if not isinstance(each, Button)), None)
        ms = int(self.ms * dice.between(0.5, 1.5))
        if asked is None:
            going_on = [each.name for each in view.actions if each.name in GO_ON]
            return (ms, Press(view.cue, going_on[0])) if going_on else None
        move = _any_move(asked, view, dice)
        return move and (ms, move)


def _any_move(asked, view, dice):
    cue = view.cue

    def some(count, *zones):
        return tuple(each.id for each in dice.shuffled(view.cards(*zones)) if not each.wild)[:count]

    def letters(count):
        return "".join(dice.pick(view.alphabet) for _ in range(count))

    match asked:
        case Call():
            return Press(cue, "oy")
        case Answer():
            number = str(dice.below(dice.pick((10, 10, 100))))
            return Name(cue, letters(3) if asked.spoken else number)
        case BuildSum():
            count = len(view.cards("hand")) if asked.equals == "total" else asked.fewest
            cards = some(count, asked.zones[0])
            equals = cards[-1] if cards and asked.equals == "card" else None
            first, *rest = (cards if equals is None else cards[:-1]) or [0]
            if len(asked.zones) > 1:
                mixed = dice.shuffled((*cards[: count - 1], *some(1, asked.zones[1])))
                (first, *rest), equals = mixed[:-1] or [0], mixed[-1]
            tokens = (first, *(t for card in rest for t in (card, dice.pick(asked.operations))))
            total = str(dice.below(20)) if asked.equals == "total" else ""
            cover = some(count - 1, asked.zones[1]) if len(asked.zones) > 1 else ()
            return Sum(cue, tokens, equals, total, cover=cover)
        case PickCards():
            return Pick(cue, some(asked.count, "pool"))
        case LayCard() | LayLetter() if card := some(1, "hand"):
            tops = tuple(each.id for each in view.cards("tops"))
            return Lay(cue, card[0], dice.pick(tops or (0,)), tops)
        case BuildWord():
            given = some(9, "given")
            others = some(asked.fewest - len(given), *(z for z in asked.zones if z != "given"))
            return Spell(cue, tuple(dice.shuffled((*given, *others))))
        case AddLetter() if card := some(1, "hand"):
            laid = "".join(e.letter for e in view.cards("word", "hand") if e.id == card[0])
            return Name(cue, laid + letters(asked.fewest - 1), card[0])
        case PlaceTile() if card := some(1, "hand"):
            return Place(cue, card[0], dice.pick(view.grid.open).id)
        case NameWord():
            return Name(cue, asked.line[asked.start : asked.end] + letters(1))
    return None


def _pupil(look_ms, card_ms, cards, slips, misses, grade, typing_ms):
    return Pupil(Strength(look_ms, card_ms, cards, slips, misses), grade, typing_ms)


# Chosen by judgement, not fitted to children. They range wider than the easy and hard bots.
PUPILS = {
    "weak, slow": _pupil(10_000, 2800, 3, 0.35, 0.2, -1, 7000),
    "weak, quick": _pupil(4000, 1500, 3, 0.35, 0.2, -1, 3000),
    "middling": _pupil(5000, 1800, 4, 0.15, 0.08, 0, 4000),
    "strong, slow": _pupil(7000, 2200, 7, 0.05, 0.02, 1, 5000),
    "strong, quick": _pupil(2200, 1100, 7, 0.05, 0.02, 1, 2000),
}
TAPPERS = {"tapper, quick": Tapper(700), "tapper, slow": Tapper(3000)}


@dataclass
class Earnings:
    ms: int = 0
    stars: int = 0
    right: int = 0
    unpaid: int = 0
    """Right answers that earned nothing."""

    @property
    def a_minute(self) -> float:
        return self.stars * 60_000 / self.ms


def play_for(minutes, slug, players: Sequence, seed, variation=0, grade="") -> list[Earnings]:
    """Plays whole matches until `minutes` have passed, and returns each player's earnings."""
    earnings, histories = [Earnings() for _ in players], [[] for _ in players]
    while earnings[0].ms < minutes * 60_000:
        dice = Dice(seed, slug, earnings[0].ms)
        state = _start(slug, players, histories, variation, dice, grade)
        state = _play(PLAYABLE[slug], state, players, earnings, dice)
        for history, timings in zip(histories, PLAYABLE[slug].outcome(state).timings, strict=False):
            history.append(timings)
    return earnings


def _start(slug, players, histories, variation, dice, grade=""):
    """Starts a match. Checks, and games with a level field, are at each player's own level."""
    game, seed = PLAYABLE[slug], str(dice.fraction())
    grades = getattr(game, "grades", "23")
    usual = grade or grades[(len(grades) - 1) // 2]
    subject = getattr(game, "subject", "") if slug in CHECKS else ""
    subject = subject or ("spelling" if game.skill == "spelling" else "arithmetic")
    own = ["K123456"[min(6, max(0, "K123456".index(usual) + each.grade))] for each in players]
    levels = [Level.starting(subject, grade) for grade in own]
    if slug == "tables-check":
        return game.start(CheckRules(focus=tables_questions(dice)), Seating(1), seed)
    if slug in CHECKS and game.from_a_list:
        words = (each.name for each in dice.shuffled(pool("spelling")) if len(each.name) < 7)
        return game.start(CheckRules(focus=tuple(islice(words, 12))), Seating(1), seed)
    if slug in CHECKS:
        return game.start(CheckRules(plan=CheckStart(levels[0], own[0])), Seating(1), seed)
    rules, handicaps = replace(game.usual_rules(usual, variation), practice=False), {}
    if game.own_work:
        rules = replace(rules, field="level")
        for seat, level in enumerate(levels):
            handicaps[seat] = paced(Handicap(work=work_for([level], seed=seed)), histories[seat])
    return game.start(rules, Seating(len(players), handicaps=handicaps), seed)


def _play(game, state, players, earnings, dice):
    jars, now, seen, plans = Jars(game), 0, {}, {}
    while (deadline := game.deadline(state)) is not None:
        for seat, player in enumerate(players):
            view = game.view(state, Viewer("seat", seat))
            task = (view.cue, view.phase, view.actions)
            before, seen[seat] = seen.get(seat), (task, view.zones)
            on_show = {card.id for zone in view.zones for card in zone.cards if card}
            stands = seat in plans and on_show >= set(plans[seat].move.cards)
            if before and before[0] == task and (before[1] == view.zones or stands):
                continue
            # An answer that was under way when the race was won still arrives, in second place.
            if before and before[0][:2] == (view.cue, "play") and view.phase == "result" and stands:
                continue
            plans.pop(seat, None)
            thinks = view.phase == "play" or any(Button(each) in view.actions for each in GO_ON)
            if view.actions and thinks and (found := player.plan(game, view, state.rules, dice)):
                locks = (each.locked_until for each in view.actions)
                plans[seat] = Play(max(now + found[0], *locks), seat, found[1])
        play = min(plans.values(), key=lambda each: each.at, default=None)
        given = plans.pop(play.seat) if play and play.at < deadline else Tick(deadline)
        now = given.at
        try:
            step = game.apply(state, given)
        except Refused:
            del seen[given.seat]
            continue
        stars = jars.note(state, given, step.events)
        state = step.state
        for answer in (each for each in step.events if isinstance(each, Attempt)):
            theirs = earnings[answer.seat]
            theirs.right += answer.correct
            theirs.stars += stars * answer.correct
            theirs.unpaid += answer.correct and not stars
            del seen[answer.seat]
    for each in earnings:
        each.ms += now
    return state
