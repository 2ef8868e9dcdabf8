"""Certificates for effort and for progress. Each says only what the child's record bears out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from competitions.reports.period import Span, span_for
from competitions.rewards.exploring.voyage import Voyage, voyages_of
from competitions.rewards.looks import Look
from competitions.rewards.outfits import looks_of
from competitions.rewards.totals import COUNTS
from competitions.roster.access import get_current_class
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import pupils_of


class Effort(NamedTuple):
    days: int = 0
    stars: int = 0
    shared: int = 0


@dataclass(frozen=True)
class GoalCertificate:
    pupil: Pupil
    look: Look
    is_for_progress: bool
    lines: list[str]
    with_a_partner: bool


@require_GET
def certificates(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, asked = get_current_class(request, class_id), request.GET
    span, ticked = span_for(asked.get("period", ""), ours.school), asked.getlist("pupil")
    pupils = [each for each in pupils_of(ours) if not ticked or str(each.pk) in ticked]
    for_progress = asked.get("for") == "progress" and not span.tournament
    made = list(_certificates(ours, pupils, span, for_progress))
    given = {each.pupil for each in made}
    context = {
        "school_class": ours,
        "certificates": made,
        "span": span,
        "today": ours.school.today(),
        "absent": [each for each in pupils if each not in given],
        "effort_instead": [e.pupil for e in made if for_progress and not e.is_for_progress],
    }
    return render(request, "goals/certificates.html", context)


def _certificates(
    ours: SchoolClass, pupils: list[Pupil], span: Span, for_progress: bool
) -> Iterator[GoalCertificate]:
    """A child who played and found nothing new gets one for effort."""
    ids = [each.pk for each in pupils]
    looks, games = looks_of(ids), _games(ours, ids, span)
    voyages = voyages_of(ids, ours) if for_progress else {}
    rows = span.evidence().filter(pupil__in=ids).values_list("pupil")
    efforts = {
        pupil: Effort(*figures)
        for pupil, *figures in rows.annotate(
            days=Count("day", distinct=True),
            earned=Sum("stars", filter=COUNTS, default=0),
            together=Count("pk", filter=Q(shared=True)),
        )
    }
    for pupil in pupils:
        effort = efforts.get(pupil.pk, Effort())
        gains = list(_progress(ours, voyages[pupil.pk], span)) if voyages and effort.days else []
        if lines := gains or list(_effort(effort, games[pupil.pk], ours.rewards)):
            yield GoalCertificate(pupil, looks[pupil.pk], bool(gains), lines, bool(effort.shared))


def _games(ours: SchoolClass, pupils: list[int], span: Span) -> Counter[int]:
    """Counts results, since with real cards or in a team a child may play and give no answer."""
    played = span.credits(ours).filter(pupil__in=pupils).values_list("pupil")
    return Counter(dict(played.annotate(games=Count("pk"))))


def _effort(effort: Effort, games: int, with_stars: bool) -> Iterator[str]:
    """It gives no count of answers, since tapping at random is not effort."""
    days, stars = effort.days, effort.stars
    if days:
        yield ngettext("Played on %(n)s day", "Played on %(n)s different days", days) % {"n": days}
    if games:
        yield ngettext("Took part in %(n)s class game", "Took part in %(n)s class games", games) % {
            "n": games
        }
    if stars and with_stars:
        yield ngettext("Earned %(n)s star", "Earned %(n)s stars", stars) % {"n": stars}


def _progress(ours: SchoolClass, voyage: Voyage, span: Span) -> Iterator[str]:
    first, last = span.days or (date.min, date.max)
    finds = voyage.finds
    # An item that was right before this period is not new, even if it earned no star then.
    fresh = {
        item
        for item, each in finds.found.items()
        if first <= min(each.day, finds.first_right.get(item, each.day)) and each.day <= last
    }
    new = Counter(subject for subject, _item in fresh)
    if n := new["arithmetic"]:
        yield ngettext("Got %(n)s new fact right", "Got %(n)s new facts right", n) % {"n": n}
    if n := new["spelling"]:
        yield ngettext("Got %(n)s new word right", "Got %(n)s new words right", n) % {"n": n}
    if n := new["alphabet"]:
        yield ngettext("Put %(n)s new letter in order", "Put %(n)s new letters in order", n) % {
            "n": n
        }
    if n := sum(first <= each.missed and each.right <= last for each in finds.mended.values()):
        text = ngettext(
            "Turned %(n)s mistake into a right answer",
            "Turned %(n)s mistakes into right answers",
            n,
        )
        yield text % {"n": n}
    gains = {
        island.name(ours.school): sum((island.subject, each) in fresh for each in island.found)
        for island in voyage.skills
        if island.items and island.found
    }
    if any(gains.values()):
        yield _("Biggest step forward: %(skill)s") % {"skill": max(gains, key=gains.__getitem__)}
