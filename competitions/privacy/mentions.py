"""Children's names in what teachers have typed: comments, reasons, and the names of teams."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from competitions.lessons.models import Lesson
from competitions.matches.models import Result, Seat
from competitions.reports.models import Comment
from competitions.roster.models import Pupil, SchoolClass, Team
from competitions.tournaments.models import Change, Entrant, Round, Slot

GAP = "…"


class Mention(NamedTuple):
    rows: QuerySet[Any]
    field: str
    text: str
    without: str


def _any_of(names: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    choices = (r"\s+".join(map(re.escape, each.split())) for each in names if len(each.strip()) > 1)
    either = "|".join(sorted(choices, key=len, reverse=True)) or "(?!)"
    # Chinese and Japanese put no space round a name.
    letter = r"[^\W\u3040-\u9fff]"
    return re.compile(rf"(?<!{letter})(?:{either})(?!{letter})", flags)


def _whole_names(pupil: Pupil) -> list[str]:
    given, family = pupil.given, pupil.family
    orders = (f"{given} {family}", f"{family}, {given}", f"{family} {given}", family + given)
    return list(orders) if family else []


def _parts(pupil: Pupil, nicknames: Iterable[str] = ()) -> set[str]:
    """As they would be written in a sentence, though a roster may have had them in capitals."""
    names = (pupil.given, pupil.family, *nicknames)
    return {form for name in names for form in (name, name.title())}


def without_others(text: str, pupil: Pupil, others: Iterable[Pupil]) -> str:
    others = [each for each in others if each != pupil]
    text = _any_of((n for each in others for n in _whole_names(each)), re.IGNORECASE).sub(GAP, text)
    return _any_of({part for each in others for part in _parts(each)} - _parts(pupil)).sub(
        GAP, text
    )


def mentions_of(pupil: Pupil, nicknames: Sequence[str] = ()) -> Iterator[Mention]:
    """Their whole name anywhere. Half of it or a nickname only in their classes, if theirs alone.

    So erasing a Willow does not rename Willow class, nor a Sam touch what was said of another.
    """
    school = pupil.school
    classes = list(pupil.enrolments.values_list("school_class", flat=True))
    classmates = Pupil.objects.filter(enrolments__school_class__in=classes).exclude(pk=pupil.pk)
    shared = {part for each in classmates for part in _parts(each)}
    shared |= {name for (name,) in SchoolClass.objects.filter(pk__in=classes).values_list("name")}
    surnamed = [f"{each} {pupil.family}" for each in nicknames if pupil.family]
    whole = _any_of([*_whole_names(pupil), *surnamed], re.IGNORECASE)
    half = _any_of(_parts(pupil, nicknames) - shared)

    theirs, entered = Q(school_class__in=classes), Q(tournament__classes__in=classes)
    tournaments = Q(tournament__school=school)
    sat = Q(sittings__school_class__in=classes)
    places: list[tuple[QuerySet[Any], str, Q | None]] = [
        (Comment.objects.filter(school_class__school=school).exclude(pupil=pupil), "text", theirs),
        (Team.objects.filter(school_class__school=school), "name", theirs),
        (Seat.objects.filter(sittings__school_class__school=school), "name", sat),
        (Entrant.objects.filter(tournaments), "name", entered),
        (Change.objects.filter(tournaments), "reason", entered),
        (
            Result.objects.filter(author__school=school),
            "reason",
            Q(seat__placings__entrant__tournament__classes__in=classes),
        ),
        (school.tournaments.all(), "name", None),
        (Lesson.objects.filter(school=school), "lobby_name", None),
        (Round.objects.filter(tournaments), "room", None),
        (Slot.objects.filter(tournaments), "room", None),
        (school.classes.all(), "name", None),
        (school.houses.all(), "name", None),
    ]
    for rows, field, near in places:
        searches: list[tuple[QuerySet[Any], Sequence[re.Pattern[str]]]] = [(rows, (whole,))]
        if near:
            searches = [(rows.filter(near), (whole, half)), *searches]
        seen = set()
        for some, patterns in searches:
            for text in some.order_by().values_list(field, flat=True).distinct():
                without = text
                for pattern in patterns:
                    without = pattern.sub(GAP, without)
                if without != text and (text not in seen or whole.search(text)):
                    seen.add(text)
                    yield Mention(some.filter(**{field: text}), field, text, without)
