"""The spelling report: words by week, features, misspellings, lists, and the alphabet."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean

from django.db.models import Min
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from competitions.reports import charts
from competitions.reports import evidence as e
from competitions.reports.arithmetic import ENOUGH_ANSWERS
from competitions.reports.figures import Figure
from competitions.reports.period import Span
from competitions.reports.weekly import Weeks, by_week
from competitions.reports.wording import percent, skill_name
from competitions.roster.models import Pupil
from competitions.sheets.cells import Cell
from competitions.skills.findings import Finding, Score
from games.registry import CHECKS
from games.words.features import FEATURES
from games.words.meant import meant_by

EXAMPLES_READ = 400
MISSPELLINGS_SHOWN = 20
GUESSES = 5
"""Each takes a search of 40,000 words."""
LISTS_SHOWN = 8
STRETCHES = ("abcde", "fghij", "klmno", "pqrst", "uvwxyz")


@dataclass(frozen=True)
class Line:
    pupil: Pupil
    score: Score
    different: int
    longest: str
    shared: int
    needs: list[Finding]


def lines(evidence: e.Evidence, pupils: Sequence[Pupil]) -> list[Line]:
    found = []
    for pupil in pupils:
        rows = evidence.by_pupil[pupil.pk]
        made = {row[e.ITEM] for row in rows if row[e.CORRECT] and row[e.GAME] not in CHECKS}
        score = Score(sum(row[e.CORRECT] for row in rows), len(rows))
        longest, shared = max(sorted(made), key=len, default=""), sum(r[e.SHARED] for r in rows)
        found.append(Line(pupil, score, len(made), longest, shared, evidence.needs(pupil.pk)))
    return found


def progress(evidence: e.Evidence) -> list[Figure]:
    weeks, made = Weeks(evidence), [row for row in evidence.played if row[e.CORRECT]]
    ever = replace(evidence.period, span=Span()).attempts()
    ever = ever.filter(subject="spelling", correct=True, hinted=False).exclude(game__in=CHECKS)
    first_made = dict(ever.values_list("item").annotate(Min("week")))
    new = Counter(w for w, item in e.count(made, e.WEEK, e.ITEM) if first_made.get(item) == w)
    counts: dict[str, Mapping[int, float]] = {
        _("Words made"): by_week(made, len),
        _("New words"): new,
    }
    length = by_week(made, lambda rows: round(fmean(len(row[e.ITEM]) for row in rows), 1))
    return [
        weeks.figure("words", _("Words by week"), _("New ones were never made before."), counts),
        weeks.figure(
            "length", _("Word length by week"), _("In games."), {_("Mean letters"): length}
        ),
        weeks.accuracy(),
    ]


def _scored(key: str, title: str, note: str, head: str, found: Mapping[str, Score]) -> Figure:
    drawn = [
        (name, s.right / s.total, f"{s.right}/{s.total}", s.state(ENOUGH_ANSWERS) == "needs-work")
        for name, s in found.items()
    ]
    rows = [(name, *score, score.percent) for name, score in found.items()]
    columns = [head, pgettext("answers", "Right"), _("Attempts"), "%"]
    return Figure(key, title, note, columns, rows, charts.bars(title, drawn))


def features(evidence: e.Evidence) -> list[Figure]:
    found, school = evidence.skills(evidence.rows), evidence.period.school_class.school
    named = {skill_name(each, school): found[each] for each in FEATURES if each in found}
    note = _("Right out of attempts. In games, children avoid what they cannot spell.")
    return [_scored("features", _("Spelling features"), note, _("Feature"), named)] if named else []


def alphabet(evidence: e.Evidence) -> list[Figure]:
    letters = e.scores(evidence.rows, e.ITEM)
    found: dict[str, Score] = defaultdict(Score)
    for letter, score in sorted(letters.items()):
        if letter:
            stretch = next((each for each in STRETCHES if letter in each), "")
            name = f"{stretch[0]} – {stretch[-1]}" if stretch else _("Other letters")
            found[name] = found[name].plus(*score)
    note = _("From Yo Yo and A Quick, by the letter that was counted from.")
    return [_scored("alphabet", _("Alphabet order"), note, _("Letters"), found)] if found else []


@lru_cache(maxsize=4096)
def _guess(spelled: str) -> str:
    return next(iter(meant_by(spelled)), "")


def misspellings(evidence: e.Evidence, names: Mapping[int, str]) -> list[Figure]:
    school, guesses = evidence.period.school_class.school, GUESSES
    grouped = defaultdict(list)
    for each in evidence.examples(EXAMPLES_READ):
        grouped[each.answer, each.item].append(each)
    rows: list[list[Cell]] = []
    commonest = sorted(grouped.items(), key=lambda each: -len(each[1]))
    for (spelled, meant), theirs in commonest[:MISSPELLINGS_SHOWN]:
        how = (
            pgettext("the word meant", "Known")
            if any(each.confirmed for each in theirs)
            else pgettext("the word meant", "Clear")
        )
        if not meant:
            guesses -= 1
            meant = _guess(spelled) if guesses >= 0 else ""
            how = _("A guess") if meant else ""
        missed = (
            skill_name(each, school) for each in theirs[0].slip.split(",") if each in FEATURES
        )
        who = [*filter(None, dict.fromkeys(names.get(each.pupil, "") for each in theirs))]
        who += [pgettext("work", "shared")] * any(each.shared for each in theirs)
        rows.append([spelled, meant, how, ", ".join(missed), len(theirs), ", ".join(who)])
    columns = [
        _("Spelled"),
        _("Meant"),
        _("How sure"),
        pgettext("spelling features", "Missed"),
        pgettext("how often", "Times"),
        _("Who"),
    ]
    note = _("The commonest of the latest. Guesses count against no feature.")
    return [Figure("misspellings", _("Misspellings"), note, columns, rows)] if rows else []


def list_progress(evidence: e.Evidence) -> list[Figure]:
    """For each of the class's latest lists, who has spelled its words right."""
    ours, pupil = evidence.period.school_class, evidence.period.pupil
    tried = e.scores(evidence.rows, e.ITEM)
    right = e.count((row for row in evidence.own if row[e.CORRECT]), e.ITEM, e.PUPIL)
    spellers = Counter(item for item, _pupil in right)
    children = len(e.count(evidence.own, e.PUPIL))
    rows, drawn = [], []
    for each in ours.spelling_lists.order_by("-pk")[:LISTS_SHOWN]:
        day = ours.school.day_of(each.set_at)
        found = [tried.get(word, Score()) for word in each.words]
        if any(score.total for score in found):
            known, whole = sum(spellers[word] for word in each.words), len(found) * max(1, children)
            name = _("List of %(day)s") % {"day": date_format(day, "SHORT_DATE_FORMAT")}
            written = f"{known}/{whole}" if pupil else percent(round(100 * known / whole))
            drawn.append((name, known / whole, written, False))
            rows += [[w, day, *s, spellers[w]] for w, s in zip(each.words, found, strict=True)]
    if not rows:
        return []
    title = _("The class’s lists")
    note = _("How much of each list a child has spelled right so far.")
    columns = [
        _("Word"),
        _("List"),
        pgettext("answers", "Right"),
        _("Attempts"),
        _("Children who have spelled it"),
    ]
    shown = len(columns) - bool(pupil)
    table = [row[:shown] for row in rows]
    return [Figure("lists", title, note, columns[:shown], table, charts.bars(title, drawn))]
