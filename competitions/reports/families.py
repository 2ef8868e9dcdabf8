"""One child's progress in plain words: the family's page, and the child's own bests.

Neither shows a rank, a level or another child.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from competitions.matches.results import week_of
from competitions.reports import evidence as e
from competitions.reports.family_wording import family_name
from competitions.reports.growth import GrowthChart, picture_of
from competitions.reports.period import Period
from competitions.reports.wording import pretty, with_not_known
from competitions.roster.models import Pupil, SchoolClass
from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import ENOUGH_FOR_A_SKILL, Grounds, Score
from competitions.skills.subskills import widest
from games.game import AnyGame
from games.numbers.facts import Fact
from games.registry import CHECKS, GAMES
from games.words.dictionary import english

SECURE_PERCENT = 85
MOST_LISTED = 4
REAL_RISE = 2.0
"""The smallest rise, in standard errors, that a family is told of. Less is too often luck."""
# For a family that has no OY! deck. Numbers or letters on scraps of paper will do.
AT_HOME = {
    "tots": gettext_lazy(
        "Turn over number cards one at a time. Call “OY!” when one is higher than the last."
    ),
    "slap-match": gettext_lazy(
        "Deal seven number cards each, and turn one more as the target. "
        "Race to make it from two or more of your cards."
    ),
    "high-five": gettext_lazy(
        "Turn over a target. Each of you puts five number cards into a sum, and the nearest wins."
    ),
    "number-panic": gettext_lazy(
        "Spread out number cards, with some answers from the times tables. "
        "Take any three that make a fact, such as 7, 8 and 56."
    ),
    "number-line": gettext_lazy(
        "Lay out a row of number cards, and deal a few each. Take turns to make a fact from both."
    ),
    "slapspell": gettext_lazy(
        "Deal seven letters each, and turn one more. Race to spell a word that uses it."
    ),
    "yo-yo": gettext_lazy(
        "Deal some letters each. Take turns to lay one that comes soon after the last."
    ),
}


@dataclass(frozen=True)
class Claim:
    name: str
    example: str
    score: Score
    shared: bool = False
    """Whether it rests on work with a partner."""
    before: Score | None = None

    @property
    def in_ten(self) -> tuple[int, int]:
        """About how many in ten were right before, and are now."""
        was, now = (
            round((each.percent or 0) / 10) for each in (self.before or Score(), self.score)
        )
        return was, now


@dataclass(frozen=True)
class Letter:
    pupil: Pupil
    answers: int
    shared: int
    """How many of the answers were given with a partner."""
    weeks: int
    can: list[Claim]
    improved: list[Claim]
    gains: list[str]
    next_steps: list[Claim]
    words: list[str]
    game: AnyGame
    at_home: str
    not_known: int = 0
    pictures: Sequence[GrowthChart] = ()

    @property
    def counts_a_partner(self) -> bool:
        return any(each.shared for each in self.can)

    @property
    def not_known_note(self) -> str:
        return with_not_known("", self.not_known)


def letter_for(pupil: Pupil, ours: SchoolClass, evidence: Sequence[e.Evidence]) -> Letter:
    can, improved, needs, weeks = [], [], [], set()

    def claim(key: str, score: Score, shared: bool = False, before: Score | None = None) -> Claim:
        return Claim(family_name(key, ours.school), SKILLS[key].example, score, shared, before)

    for each in evidence:
        rows = each.by_pupil[pupil.pk]
        solo = [row for row in rows if not row.shared]
        alone, theirs = each.skills(solo), each.needs(pupil.pk)
        paired = each.skills(row for row in rows if row.shared)
        together = alone | {key: s.plus(*alone.get(key, (0, 0))) for key, s in paired.items()}
        needs += [need for need in theirs if need.sure]
        secure = []
        for key in together.keys() - {need.skill for need in theirs}:
            shared = alone.get(key, Score()).total < ENOUGH_FOR_A_SKILL
            score = together[key] if shared else alone[key]
            pair = paired.get(key, Score()) if shared else Score()
            state = Grounds(score.total, score.right, pair.total, shared_right=pair.right).state
            if state == "accurate" and (score.percent or 0) >= SECURE_PERCENT:
                secure.append((not shared, list(SKILLS).index(key), key, score))
        # Their own work first, and then the skills that come latest in school.
        named = widest([key for _own, _order, key, _score in secure])
        best = sorted(secure, reverse=True)
        can += [claim(key, score, not own) for own, _order, key, score in best if key in named][
            :MOST_LISTED
        ]
        rises = {}
        for key, now in each.skills(e.later_half(solo)).items():
            was = alone[key].plus(-now.right, -now.total)
            if _rise(was, now) >= REAL_RISE:
                rises[key] = claim(key, now, before=was)
        improved += [rises[key] for key in widest(rises)]
        weeks |= {row.week for row in rows}
    risen = {c.name for c in improved if c.score.state(ENOUGH_FOR_A_SKILL) != "needs-work"}
    needs = [each for each in needs if family_name(each.skill, ours.school) not in risen]
    needs.sort(key=lambda need: -need.score.least_errors)
    usual = "tots" if ours.grade == "K" else "slap-match"
    game = GAMES[SKILLS[needs[0].skill].game if needs else usual]
    return Letter(
        pupil,
        answers=sum(len(each.by_pupil[pupil.pk]) for each in evidence),
        shared=sum(row.shared for each in evidence for row in each.by_pupil[pupil.pk]),
        weeks=len(weeks),
        can=can,
        improved=improved[:MOST_LISTED],
        next_steps=[claim(need.skill, need.score) for need in needs[:2]],
        words=_longest_words(pupil, evidence),
        game=game,
        at_home=str(AT_HOME[game.slug]),
        gains=[text for each in evidence for text in _gains(each, pupil)],
        not_known=sum(e.not_known(each.by_pupil[pupil.pk]) for each in evidence),
        pictures=[drawn for each in evidence if (drawn := picture_of(each, pupil.pk))],
    )


def _rise(before: Score, after: Score) -> float:
    """How far the score rose, in standard errors (a two-proportion z-test)."""
    both = before.plus(*after)
    if min(before.total, after.total) < ENOUGH_FOR_A_SKILL or both.right in (0, both.total):
        return 0
    spread = both.right * both.wrong / both.total**2 * (1 / before.total + 1 / after.total)
    return (after.right / after.total - before.right / before.total) / sqrt(spread)


def _gains(evidence: e.Evidence, pupil: Pupil) -> list[str]:
    """A sentence naming items that the child missed in a check and got right in a later week's."""
    latest: tuple[dict[str, int], dict[str, int]] = ({}, {})
    for row in evidence.by_pupil[pupil.pk]:
        if row.game in CHECKS and row.week > latest[row.correct].get(row.item, 0):
            latest[row.correct][row.item] = row.week
    wrong, right = latest
    mended = (item for item, week in wrong.items() if item and right.get(item, 0) > week)
    items = sorted(mended, key=right.__getitem__)[-MOST_LISTED:]
    if evidence.subject == "arithmetic":
        items = [pretty(each) for each in items]
        text = _("Sums that were hard, and are now right: %(items)s")
    else:
        items = [evidence.written(each) for each in items]
        text = _("Words that were hard, and are now right: %(items)s")
    return [text % {"items": ", ".join(items)}] if items else []


def _longest_words(pupil: Pupil, evidence: Sequence[e.Evidence]) -> list[str]:
    rows = (
        row for each in evidence if each.subject == "spelling" for row in each.by_pupil[pupil.pk]
    )
    made = {row.item for row in rows if row.correct and row.item and not row.shared}
    # Leave out the mildly rude words that the dictionary accepts but never suggests.
    accepted, offered = english().accept, english().suggest
    listed = set[str]().union(*(each.listed for each in evidence))
    words = sorted(w for w in made if w in offered or w in listed or w not in accepted)
    longest = sorted(words, key=len, reverse=True)[:MOST_LISTED]
    spelling = next((each for each in evidence if each.subject == "spelling"), None)
    return [spelling.written(word) for word in longest] if spelling else []


def bests(pupil: Pupil, ours: SchoolClass) -> list[tuple[str, str, str]]:
    """The child's personal bests, as (emoji, figure, label). Zeros are left out."""
    period = Period(ours, pupil=pupil)
    sums, words = (e.Evidence(period, each) for each in ("arithmetic", "spelling"))
    # Count only full checks, not the short ones between a daily practice's games.
    long = Q(seat__match__practice_step__isnull=True) | Q(seat__match__plan__has_key="level")
    whole = period.all_attempts().filter(long, game__in=CHECKS, hinted=False)
    checks = whole.values_list("game", "seat")
    best = dict.fromkeys(CHECKS, 0)
    for game, _seat, right in checks.annotate(right=Count("pk", filter=Q(correct=True))):
        best[game] = max(best[game], right)
    facts = {row.item for row in sums.rows if row.correct}
    spelled = sorted({row.item for row in words.rows if row.correct} - {""})
    week = week_of(ours.school.today())
    right = [row for row in (*sums.rows, *words.rows) if row.correct and row.item]
    fresh = {row.item for row in right} - {row.item for row in right if row.week < week}
    cards = max((row.cards for row in sums.played if row.correct), default=0)
    quick, heard = best["fact-check"], best["word-check"]
    known, new, made = sum(bool(Fact.read(each)) for each in facts), len(fresh), len(spelled)
    # Translators: each of these is written under its number.
    found = [
        (
            "⏱️",
            quick,
            ngettext("fact in two minutes: your best", "facts in two minutes: your best", quick),
        ),
        ("🧮", known, ngettext("fact right", "different facts right", known)),
        ("🌱", new, ngettext("new fact or word this week", "new facts and words this week", new)),
        ("🃏", cards, ngettext("card in your longest sum", "cards in your longest sum", cards)),
        (
            "🔊",
            heard,
            ngettext("word in two minutes: your best", "words in two minutes: your best", heard),
        ),
        ("📚", made, ngettext("word spelled", "different words spelled", made)),
        ("✏️", words.written(max(spelled, key=len, default="")), _("your longest word")),
    ]
    return [(picture, str(figure), text) for picture, figure, text in found if figure]
