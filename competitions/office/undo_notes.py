"""What undoing the new year cannot put back as it was, in words for the administrator."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from competitions.office.adults_at_undo import lost_passes, new_passes
from competitions.roster.models import Act, Enrolment, Rollover
from competitions.roster.names import some_of

MOST_NAMED = 10


def what_undo_leaves(done: Rollover) -> list[str]:
    """Call it before the undo. Empty if everything will be as it was."""
    school, record = done.school, done.record
    new = school.classes.filter(pk__in=record["classes"])
    others = school.classes.current().exclude(pk__in=new)
    were_here = Enrolment.objects.filter(pk__in=record["enrolments"]).values("pupil")
    pupils = school.pupils.filter(erased=False)
    in_others = Enrolment.objects.filter(school_class__in=others, left_on=None).values("pupil")
    in_new = Enrolment.objects.filter(school_class__in=new, left_on=None).values("pupil")
    archived = pupils.filter(pk__in=were_here, archived_on__isnull=False)
    with_words = new.filter(Q(spelling_lists__isnull=False) | Q(word_rules__isnull=False))
    with_work = new.filter(Q(pupil_groups__isnull=False) | Q(assignments__isnull=False))
    added = school.audit.filter(act=Act.TEACHER_ADDED, school_class__in=new).values("staff")
    newcomers = pupils.filter(pk__in=in_new).exclude(Q(pk__in=were_here) | Q(pk__in=in_others))
    new_teachers = school.staff.filter(pk__in=added, teachings__school_class__in=new).distinct()
    lists: dict[str, Iterable[str]] = {
        _("Pupils added since then stay, in no class: %(names)s."): (
            each.name for each in newcomers
        ),
        _("Pupils archived since then stay archived: %(names)s."): (
            each.name for each in archived.exclude(pk__in=record["leavers"])
        ),
        _("Classes made since then stay, with their pupils: %(names)s."): (
            each.name for each in others
        ),
        _("The word lists of these classes are deleted: %(names)s."): (
            each.name for each in with_words.distinct()
        ),
        _("The groups and set work of these classes are deleted: %(names)s."): (
            each.name for each in with_work.distinct()
        ),
        _("The planned lessons of these classes come off the calendar: %(names)s."): (
            each.name for each in new.filter(planned_lessons__isnull=False).distinct()
        ),
        _("Teachers added to a new class do not get an old one instead: %(names)s."): (
            each.name for each in new_teachers
        ),
        _("Passes for the new classes end: %(names)s."): (
            each.staff.name for each in new_passes(done)
        ),
        _("These passes stay ended, because whoever made them has lost the class: %(names)s."): (
            each.staff.name for each in lost_passes(done)
        ),
    }
    named = {text: sorted(names) for text, names in lists.items()}
    notes = [text % {"names": some_of(names, MOST_NAMED)} for text, names in named.items() if names]
    deeds = set(school.audit.filter(at__gte=done.done_at).values_list("act", flat=True))
    if school.imports.filter(at__gte=done.done_at).exists():
        notes.append(_("Details that were imported since then stay, and cannot be undone."))
    if deeds & {Act.MERGED, Act.ERASED}:
        notes.append(_("Pupils who were merged or erased since then stay so."))
    return notes
