"""The spelling report: words by week, features, misspellings, lists, and the alphabet."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from statistics import fmean

from django.db.models import Min
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from competitions.matches.levels.wording import skill_name
from competitions.reports import charts
from competitions.reports import evidence as e
from competitions.reports.figures import Figure, Value
from competitions.reports.lists import had, taught_lists
from competitions.reports.period import Span
from competitions.reports.weekly import Weeks, by_week
from competitions.reports.wording import percent, with_not_known
from competitions.roster.models import Pupil
from competitions.sheets.cells import Cell
from competitions.skills.findings import Finding, Grounds, Score
from competitions.skills.items import NOT_KNOWN
from games.registry import CHECKS
from games.words.features import FEATURES
from games.words.meant import meant_by

EXAMPLES_READ = 400
MISSPELLINGS_SHOWN = 20
GUESSES = 5
"""How many misspellings get a guessed word. Each guess searches 40,000 words."""
LISTS_SHOWN = 8
STRETCHES = ("abcde", "fghij", "klmno", "pqrst", "uvwxyz")


@dataclass(frozen=True)
class SpellingRow:
    pupil: Pupil
    score: Score
    different: int
    longest: str
    shared: int
    needs: list[Finding]
    not_known: int = 0


def lines(evidence: e.Evidence, pupils: Sequence[Pupil]) -> list[SpellingRow]:
    found = []
    for pupil in pupils:
        rows = evidence.by_pupil[pupil.pk]
        made = {row.item for row in rows if row.correct and row.game not in CHECKS} - {""}
        score = Score(sum(row.correct for row in rows), len(rows))
        longest, shared = max(sorted(made), key=len, default=""), sum(r.shared for r in rows)
        longest, needs = evidence.written(longest), evidence.needs(pupil.pk)
        found.append(
            SpellingRow(pupil, score, len(made), longest, shared, needs, e.not_known(rows))
        )
    return found


def progress(evidence: e.Evidence) -> list[Figure]:
    weeks = Weeks(evidence)
    made = [row for row in evidence.played if row.correct and row.item]
    ever = replace(evidence.period, span=Span()).attempts()
    ever = ever.filter(subject="spelling", correct=True, hinted=False).exclude(game__in=CHECKS)
    first_made = dict(ever.values_list("item").annotate(Min("week")))
    new = Counter(w for w, item in e.count(made, e.WEEK, e.ITEM) if first_made.get(item) == w)
    counts: dict[str, Mapping[int, float]] = {
        _("Words made"): by_week(made, len),
        _("New words"): new,
    }
    length = by_week(made, lambda rows: round(fmean(len(row.item) for row in rows), 1))
    return [
        weeks.figure("words", _("Words by week"), _("New ones were never made before."), counts),
        weeks.figure(
            "length", _("Word length by week"), _("In games."), {_("Mean letters"): length}
        ),
        weeks.accuracy(),
    ]


def _scored(key: str, title: str, note: str, head: str, found: Mapping[str, Grounds]) -> Figure:
    drawn = [
        (
            name,
            each.right / each.answers,
            f"{each.right}/{each.answers}" + " ?" * (each.state == "doubtful"),
            each.state == "needs-work",
        )
        for name, each in found.items()
    ]
    rows = [(name, *each.score, each.score.percent) for name, each in found.items()]
    columns = [head, pgettext("answers", "Right"), _("Attempts"), "%"]
    return Figure(key, title, note, columns, rows, charts.bars(title, drawn))


def features(evidence: e.Evidence) -> list[Figure]:
    found, school = evidence.skill_grounds(), evidence.period.school_class.school
    named = {skill_name(each, school): found[each] for each in FEATURES if each in found}
    note = _("Right out of attempts. In games, children avoid what they cannot spell.")
    return [_scored("features", _("Spelling features"), note, _("Feature"), named)] if named else []


def alphabet(evidence: e.Evidence) -> list[Figure]:
    def stretch_of(_subject: str, letter: str, right: bool, _slip: str) -> list[tuple[str, bool]]:
        stretch = next((each for each in STRETCHES if letter in each), "")
        return [(stretch, right)] if letter else []

    stretches = evidence.grounds(stretch_of)
    found = {
        f"{each[0]} – {each[-1]}" if each else _("Other letters"): stretches[each]
        for each in (*STRETCHES, "")
        if each in stretches
    }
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
    commonest = sorted(grouped, key=lambda each: -len(grouped[each]))
    for spelled, meant in commonest[:MISSPELLINGS_SHOWN]:
        theirs = grouped[spelled, meant]
        how = (
            pgettext("the word meant", "Known")
            if any(each.confirmed for each in theirs)
            else pgettext("the word meant", "Clear")
        )
        if not meant:
            guesses -= 1
            meant = _guess(spelled) if guesses >= 0 else ""
            meant = "" if meant in evidence.hidden else meant
            how = _("A guess") if meant else ""
        missed = (
            skill_name(each, school) for each in theirs[0].slip.split(",") if each in FEATURES
        )
        who = [*filter(None, dict.fromkeys(names.get(each.pupil, "") for each in theirs))]
        who += [pgettext("work", "shared")] * any(each.shared for each in theirs)
        meant = evidence.written(meant)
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
    pupil, days = evidence.period.pupil, evidence.period.span.days
    tried = e.scores(evidence.rows, e.ITEM)
    right = e.count((row for row in evidence.own if row.correct), e.ITEM, e.PUPIL)
    not_known = Counter(row.item for row in evidence.rows if row.slip == NOT_KNOWN)
    answered = e.count(evidence.own, e.PUPIL).keys()
    taught = taught_lists(evidence.lists, pupil.pk if pupil else None)
    _first, last = days or (date.min, date.max)
    lists = [each for each in taught if each.starts_on <= last]
    rows: list[list[Value]] = []
    drawn, listed = [], set[str]()
    for each in reversed(lists[-LISTS_SHOWN:]):
        day, words = each.starts_on, each.words
        theirs = {child for child in answered if had(evidence.lists, child, each)}
        spellers = Counter(item for item, child in right if child in theirs)
        found = {word: tried.get(word, Score()) for word in words if word not in evidence.hidden}
        if any(score.total for score in found.values()):
            known, whole = sum(spellers[word] for word in found), len(found) * max(1, len(theirs))
            name = _("List of %(day)s") % {"day": date_format(day, "SHORT_DATE_FORMAT")}
            # A child's own page may go home, where a group's name should not.
            name += f" ({each.group.name})" if each.group and not pupil else ""
            written = f"{known}/{whole}" if pupil else percent(round(100 * known / whole))
            drawn.append((name, known / whole, written, False))
            listed.update(found)
            for word, score in found.items():
                counts = [*score, *[spellers[word]] * (not pupil), not_known[word]]
                rows.append([each.entry(word).written, day, *counts])
    if not rows:
        return []
    title = _("The class’s lists")
    note = _("How much of each list a child has spelled right so far.")
    if not pupil:
        note = ngettext(
            "How much of each list the %(count)s child who answered has spelled right.",
            "How much of each list the %(count)s children who answered have spelled right, "
            "on average.",
            len(answered),
        ) % {"count": len(answered)}
        if any(each.group_id for each in lists):
            note += " " + _("Each list counts only the children who had it.")
    note = with_not_known(note, sum(not_known[word] for word in listed))
    columns = [_("Word"), _("List"), pgettext("answers", "Right"), _("Attempts")]
    columns += [*[_("Children who have spelled it")] * (not pupil), _("“I don’t know”")]
    return [Figure("lists", title, note, columns, rows, charts.bars(title, drawn))]
