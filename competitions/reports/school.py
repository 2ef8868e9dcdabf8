"""Classes side by side, for the school's administrator."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _

from competitions.reports import charts
from competitions.reports.figures import Figure
from competitions.reports.period import Span
from competitions.reports.wording import with_not_known
from competitions.roster.models import Enrolment, School, SchoolClass
from competitions.roster.models.classes import SHORT_GRADES, Grade
from competitions.skills.findings import Score
from competitions.skills.items import BLOCKED, NOT_KNOWN, STRETCH
from games.registry import CHECKS


def classes_in(school: School, span: Span) -> list[SchoolClass]:
    """This year's classes, and closed ones that gave an answer in the period."""
    first_day = span.days[0] if span.days else date.min
    took_part = Exists(span.evidence().filter(school_class=OuterRef("pk")))
    return list(school.classes.filter(Q(closed_on=None) | Q(took_part, closed_on__gte=first_day)))


def side_by_side(school: School, span: Span, classes: Sequence[SchoolClass] = ()) -> list[Figure]:
    """The overview's two tables, for these classes or for all. It scans all their answers."""
    classes = classes or classes_in(school, span)
    attempts = span.evidence().filter(school_class__in=classes)
    counted = Q(lead=True, hinted=False) & ~Q(slip__in=(BLOCKED, STRETCH))
    missed = Q(correct=False) & Q(game__in=CHECKS) & counted & Q(reason=NOT_KNOWN)
    # One pass over the index. `reason` is not in it, so `missed` tests that last.
    rows = attempts.values_list("school_class", "subject", "day").annotate(
        given=Count("day", filter=counted),
        right=Count("day", filter=Q(correct=True) & counted),
        not_known=Count("day", filter=missed),
    )
    not_known: Counter[tuple[int, str]] = Counter()
    days: dict[int, set[object]] = defaultdict(set)
    found: dict[tuple[int, str], Score] = defaultdict(Score)
    for ours, subject, day, given, right, blank in rows:
        not_known[ours, subject] += blank
        days[ours].add(day)
        found[ours, subject] = found[ours, subject].plus(right, given)
    enrolled = Enrolment.objects.filter(school_class__in=classes, left_on=None)
    theirs = span.evidence().filter(pupil=OuterRef("pupil"))
    sizes, played, tested = (
        Counter(some.values_list("school_class", flat=True))
        for some in (
            enrolled,
            enrolled.filter(Exists(theirs)),
            enrolled.filter(Exists(theirs.filter(game__in=CHECKS, hinted=False, at_home=False))),
        )
    )

    title = _("Taking part")
    drawn = [
        (c.name, played[c.pk] / max(1, sizes[c.pk]), f"{played[c.pk]}/{sizes[c.pk]}", False)
        for c in classes
    ]
    taking_part = Figure(
        "taking-part",
        title,
        _("The pupils now in each class who gave an answer in this period."),
        [_("Class"), _("Pupils"), _("Took part"), _("Took a solo check"), _("Days played")],
        [(c.name, sizes[c.pk], played[c.pk], tested[c.pk], len(days[c.pk])) for c in classes],
        charts.bars(title, drawn),
    )
    columns = [_("Class"), _("Grade"), _("Days played")]
    columns += [_("Sums"), _("Sums right (%)"), _("Words"), _("Words right (%)")]
    columns += [_("Sums: “I don’t know”"), _("Words: “I don’t know”")]
    table = []
    for each in classes:
        sums, words = found[each.pk, "arithmetic"], found[each.pk, "spelling"]
        scores: tuple[int | None, ...] = (sums.total, sums.percent, words.total, words.percent)
        scores += (not_known[each.pk, "arithmetic"], not_known[each.pk, "spelling"])
        table.append((each.name, str(SHORT_GRADES[Grade(each.grade)]), len(days[each.pk]), *scores))
    note = _("Classes play at different levels, so accuracy does not compare their teaching.")
    note = with_not_known(note, not_known.total())
    return [taking_part, Figure("classes", _("Classes side by side"), note, columns, table)]
