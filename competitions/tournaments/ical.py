"""Rounds, contests and planned lessons as iCalendar events. None names a child."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.plans.calendar import plan_of
from competitions.plans.models import PlannedLesson
from competitions.roster.models import School, SchoolClass
from competitions.tournaments.models import Round, Tournament
from competitions.tournaments.record import game_of

if TYPE_CHECKING:
    from icalendar import Calendar


class Stretch(NamedTuple):
    """An all-day event over one or more days, such as a contest."""

    uid: str
    name: str
    first_day: date
    last_day: date
    sequence: int
    """iCalendar's SEQUENCE, which must rise when the days change."""
    path: str


def timed_rounds(
    school: School | None, classes: list[SchoolClass] | None = None
) -> QuerySet[Round]:
    rounds = Round.titled().filter(tournament__school=school, starts_at__isnull=False)
    if classes:
        theirs = Q(school_class=None, tournament__in=Tournament.objects.filter(classes__in=classes))
        rounds = rounds.filter(theirs | Q(school_class__in=classes))
    unplayed = Q(tournament__status=Tournament.Status.CANCELLED) & ~Q(status=Round.Status.DONE)
    return rounds.exclude(unplayed).order_by("starts_at", "pk")


def calendar_of(name: str, rounds: QuerySet[Round]) -> "Calendar":
    from icalendar import Calendar

    return Calendar.from_ical(calendar_file(name, rounds))


def calendar_file(
    name: str,
    rounds: QuerySet[Round],
    lessons: Iterable[PlannedLesson] = (),
    stretches: Iterable[Stretch] = (),
) -> bytes:
    """Times are in UTC, which every calendar app reads without a table of time zones.

    Each event keeps its UID, and its SEQUENCE rises when it moves, so apps update it in place. The
    library only escapes and folds the text: its `Event` takes over a millisecond to write.
    """
    # Imported here to save 2 MB on the many servers that are never asked for a calendar.
    from icalendar import vText
    from icalendar.parser import Contentline

    @cache
    def text(field: str, *lines: str) -> str:
        escaped = vText("\n".join(map(_one_line, lines))).to_ical().decode()
        folded: bytes = Contentline(f"{field}:{escaped}").to_ical()
        return folded.decode()

    entered = defaultdict(list)
    theirs = SchoolClass.objects.filter(tournaments__in=rounds.values("tournament"))
    for pk, class_name in theirs.values_list("tournaments", "name"):
        entered[pk].append(class_name)
    everyone = {pk: ", ".join(names) for pk, names in entered.items()}
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//oyclass//tournaments//EN"]
    lines.append(text("X-WR-CALNAME", name))
    now = _utc(timezone.now())
    for each in rounds:
        assert each.starts_at is not None
        assert each.due_to_end is not None
        tournament = each.tournament
        classes = each.school_class.name if each.school_class else everyone.get(tournament.pk, "")
        lines += [
            "BEGIN:VEVENT",
            text("SUMMARY", f"{tournament.title}: {each.title}"),
            f"DTSTART:{_utc(each.starts_at)}",
            f"DTEND:{_utc(each.due_to_end)}",
            f"DTSTAMP:{now}",
            f"UID:{each.uid}",
            f"SEQUENCE:{each.sequence}",
            text("DESCRIPTION", str(game_of(tournament, each.number)[0].name), classes),
            *([text("LOCATION", each.room)] if _one_line(each.room) else ()),
            "END:VEVENT",
        ]
    for lesson in lessons:
        plan, ours = plan_of(lesson), lesson.school_class
        # The whole school reads this, so a plan that is not shared keeps its name to itself.
        title = plan.name if plan.shared else _("Planned lesson")
        lines += [
            "BEGIN:VEVENT",
            text("SUMMARY", f"{ours.name}: {title}"),
            *_start_and_end(lesson, plan.minutes),
            f"DTSTAMP:{now}",
            f"UID:lesson-{lesson.pk}-{ours.school.uid}",
            f"SEQUENCE:{lesson.sequence}",
            "END:VEVENT",
        ]
    for stretch in stretches:
        lines += [
            "BEGIN:VEVENT",
            text("SUMMARY", stretch.name),
            *_whole_days(stretch.first_day, stretch.last_day),
            f"DTSTAMP:{now}",
            f"UID:{stretch.uid}",
            f"SEQUENCE:{stretch.sequence}",
            # It does not make anyone look busy for a week.
            "TRANSP:TRANSPARENT",
            "END:VEVENT",
        ]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


def _start_and_end(lesson: PlannedLesson, minutes: int) -> list[str]:
    """With no time, it is an event for the whole day."""
    if lesson.time is None:
        return _whole_days(lesson.day, lesson.day)
    start = datetime.combine(lesson.day, lesson.time, lesson.school_class.school.zone)
    end = start.astimezone(UTC) + timedelta(minutes=minutes)
    return [f"DTSTART:{_utc(start)}", f"DTEND:{_utc(end)}"]


def _whole_days(first: date, last: date) -> list[str]:
    after = last + timedelta(days=1)
    return [f"DTSTART;VALUE=DATE:{first:%Y%m%d}", f"DTEND;VALUE=DATE:{after:%Y%m%d}"]


def _utc(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")


def _one_line(text: str) -> str:
    """A name as it was stored may hold line breaks and control codes, which iCalendar forbids."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
