"""The children in a lesson's snapshot, with the names and characters that screens may show."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from competitions.lessons.joining import planned_partners
from competitions.lessons.models import Lesson
from competitions.rewards.outfits import looks_of
from competitions.roster.grouping import absent_today
from competitions.roster.models import Enrolment, Pupil
from competitions.roster.names import classroom_names, go_by_pictures, plain_words
from competitions.roster.telling_apart import marks_of

MOST_LOOKS = 3
"""The most characters shown for one side, which may be a whole house."""


@dataclass(frozen=True)
class Child:
    id: int
    name: str
    """As other children may see it."""
    full_name: str
    emoji: str
    absent: bool
    removed: bool
    device: int | None
    partners: tuple[int, ...]
    stays_at: tuple[int, int] | None
    pupil: Pupil
    group: str
    """Their class, in a lobby that has several."""
    has_password: bool
    class_id: int = 0
    look: str = ""
    """What their character looks like. Empty if their class has rewards off."""
    speech: bool = False
    """Their whole class's screens are read aloud."""
    rewards: bool = False
    """Whether they see stars. A rehearsal earns none."""
    picked_as: str = ""
    """What the name picker shows in place of `name`, if anything."""
    known_as: str = ""
    """Their given name, for the teacher's page, even if `name` is a picture's."""
    house: dict[str, str] | None = None
    """In a house tournament, their house's badge."""


def read_children(
    lesson: Lesson, enrolments: list[Enrolment], houses: dict[int, dict[str, str]]
) -> dict[int, Child]:
    mixed = len({each.school_class_id for each in enrolments}) > 1
    pupils = [each.pupil for each in enrolments]
    marks = None if lesson.school_class_id else marks_of(pupils)
    names = classroom_names(pupils, marks)
    looks = looks_of([each.pupil_id for each in enrolments if each.school_class.rewards])
    by_picture = {each.school_class_id for each in enrolments if go_by_pictures([each.pupil])}
    absent = absent_today(lesson.school)
    rows = lesson.attendances.values_list("pupil", "removed", "device")
    attendances = {pupil: (removed, device) for pupil, removed, device in rows}
    partners = {
        pupil: tuple(other for other in pair if other != pupil)
        for pair in planned_partners(lesson, enrolments)
        for pupil in pair
    }
    children = {}
    for enrolment in sorted(enrolments, key=lambda each: plain_words(names[each.pupil_id])):
        pupil = enrolment.pupil
        removed, device = attendances.get(pupil.pk, (False, None))
        picture_name = marks[pupil.pk].alias if marks else pupil.alias
        name, picked_as = _shown_names(lesson, enrolment, names[pupil.pk], picture_name, by_picture)
        children[pupil.pk] = Child(
            id=pupil.pk,
            name=name,
            picked_as=picked_as,
            known_as=names[pupil.pk],
            full_name=pupil.name,
            emoji=marks[pupil.pk].emoji if marks else pupil.emoji,
            absent=pupil.pk in absent,
            removed=removed,
            device=device,
            partners=partners.get(pupil.pk, ()),
            stays_at=enrolment.stays_at,
            pupil=pupil,
            group=enrolment.school_class.name if mixed else "",
            has_password=enrolment.school_class.picture_passwords,
            class_id=enrolment.school_class_id,
            speech=enrolment.school_class.speech,
            look=str(looks.get(pupil.pk, "")),
            rewards=enrolment.school_class.rewards and not lesson.rehearsal,
            house=houses.get(pupil.pk),
        )
    return children


def _shown_names(
    lesson: Lesson, enrolment: Enrolment, given_name: str, picture_name: str, by_picture: set[int]
) -> tuple[str, str]:
    """A child's `name` and `picked_as`. `by_picture` has the classes with a never-display child.

    If any class goes by its pictures' names then everyone does, so that nobody stands out.
    """
    if lesson.lobby_visitors:
        # Another school's tablets can open any class's picker, so it has no real names either.
        return picture_name, enrolment.pupil.alias
    if not by_picture:
        return given_name, ""
    return picture_name, "" if enrolment.school_class_id in by_picture else given_name


def looks_shown(children: Iterable[Child]) -> tuple[str, ...]:
    """The characters to show. A never-display child's is left out, since classmates know it."""
    shown = (each.look for each in children if each.look and not each.pupil.never_display)
    return tuple(islice(shown, MOST_LOOKS))
