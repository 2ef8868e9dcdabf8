"""Finds duplicate records of a child, and merges them.

The record that is kept answers to both roster ids and both spellings in later imports, until it is
erased. Its levels are worked out again from the answers of both, and it takes the other's pins and
chosen skills where it has none.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from competitions.enrolling.enrol import take_turn
from competitions.enrolling.matching import IDS
from competitions.enrolling.undo import forget
from competitions.matches.ending import playing_without_a_lesson
from competitions.matches.levels.merging import merge_levels
from competitions.matches.models import Match
from competitions.matches.reassigning import played_together, reassign
from competitions.practice.ending import end_practice
from competitions.practice.merging import merge_practice
from competitions.privacy.erasure import lessons_with
from competitions.rewards.banking import merge_stars
from competitions.rewards.exploring.finds import merge_logbooks
from competitions.rewards.outfits import merge_wardrobes
from competitions.roster.grouping import leave_class
from competitions.roster.models import Act, AuditEntry, Pupil, SchoolClass, Separation, Staff, audit
from competitions.roster.names import plain_words
from competitions.roster.signals import class_changed
from competitions.tournaments.models import Change, Tournament
from competitions.web.errors import Cannot

_EITHER = ("never_display", *Pupil.SUPPORTS, "held")
_UNLESS_SET = (*IDS, "family", "house_id", "extra_cards", "longer_answers")


def look_alikes(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    """Groups of pupils whose names differ only in accents, capitals, punctuation or order."""
    groups = defaultdict(list)
    for pupil in pupils:
        groups[tuple(sorted(plain_words(pupil.name)))].append(pupil)
    return [each for each in groups.values() if len(each) > 1]


def objection_to_merging(kept: Pupil, other: Pupil) -> str:
    if lessons_with(kept) or lessons_with(other):
        return _("One of them has played in a lesson that is still open. End it first.")
    if any(playing_without_a_lesson(each).exists() for each in (kept, other)):
        return _("One of them is in the middle of a game. Try again in two hours or so.")
    if played_together(Match.objects.all(), kept, other):
        return _(
            "Both names have a result from the same game, so they look like two children. If one "
            "was tapped by mistake, give those results back from the class’s Pupils page."
        )
    live = (Tournament.Status.PLANNED, Tournament.Status.RUNNING)
    entered = Q(playing=True, entrant__withdrawn=False, entrant__tournament__status__in=live)
    theirs = dict(kept.entries.filter(entered).values_list("entrant__tournament", "entrant"))
    for entry in other.entries.filter(entered).select_related("entrant__tournament"):
        if theirs.get(entry.entrant.tournament_id, entry.entrant_id) != entry.entrant_id:
            text = _("They are on different sides in %(name)s. Withdraw or replace one first.")
            return text % {"name": entry.entrant.tournament.title}
    return ""


@transaction.atomic
def merge(kept: Pupil, other: Pupil, by: Staff) -> None:
    """Everything of `other`'s becomes `kept`'s, and `other` is deleted."""
    take_turn(kept.school)
    if objection := objection_to_merging(kept, other):
        raise Cannot(objection)
    end_practice(other)
    forget(kept)
    forget(other)
    reassign(Match.objects.all(), {other.pk: kept}, with_house=False)
    merge_levels(kept, other)
    merge_practice(kept, other)
    merge_stars(kept, other)
    merge_logbooks(kept, other)
    merge_wardrobes(kept, other)
    _merge_classes(kept, other)
    _merge_tournaments(kept, other)
    other.attendances.exclude(lesson__attendances__pupil=kept).update(pupil=kept)
    other.absences.exclude(day__in=kept.absences.values("day")).update(pupil=kept)
    other.paper_scores.exclude(day__in=kept.paper_scores.values("day")).update(pupil=kept)
    for comment in other.comments.all():
        ours, _new = kept.comments.get_or_create(school_class_id=comment.school_class_id)
        ours.text = "\n".join(dict.fromkeys(filter(None, (ours.text, comment.text))))
        ours.save()
    for apart in Separation.of(other):
        two = sorted({apart.first_id, apart.second_id, kept.pk} - {other.pk})
        if len(two) == 2:
            Separation.objects.get_or_create(first_id=two[0], second_id=two[1])
    other.requests.exclude(newcomer=kept).update(record=kept)
    AuditEntry.objects.filter(pupil=other).update(pupil=kept)
    _merge_details(kept, other)
    other.delete()
    audit(by, Act.MERGED, pupil=kept)
    for enrolment in kept.enrolments.filter(left_on=None):
        class_changed.send(SchoolClass, school_class=enrolment.school_class)


def _merge_classes(kept: Pupil, other: Pupil) -> None:
    shared = kept.enrolments.filter(left_on=None).values("school_class")
    for enrolment in other.enrolments.filter(left_on=None, school_class__in=shared):
        leave_class(enrolment)
    other.enrolments.update(pupil=kept)
    other.memberships.update(pupil=kept)


def _merge_tournaments(kept: Pupil, other: Pupil) -> None:
    for entry in other.entries.select_related("entrant"):
        if entry.entrant.withdrawn and kept.entries.filter(
            entrant__tournament=entry.entrant.tournament_id
        ):
            entry.playing = False
        if same := kept.entries.filter(entrant=entry.entrant).first():
            same.playing |= entry.playing
            same.save()
            entry.delete()
        else:
            entry.pupil = kept
            entry.save()
    logged = Change.objects.filter(tournament__school=kept.school, action=Change.Action.SUBSTITUTED)
    for change in (each for each in logged if other.pk in (*each.before, *each.after)):
        change.before, change.after = (
            [kept.pk if pk == other.pk else pk for pk in ids]
            for ids in (change.before, change.after)
        )
        change.save()


def _merge_details(kept: Pupil, other: Pupil) -> None:
    """Combines the two records' fields, keeping every support that either has."""
    names = kept.spellings
    for name in (*_EITHER, *_UNLESS_SET):
        setattr(kept, name, getattr(kept, name) or getattr(other, name))
    kept.thinking_time = max(kept.thinking_time, other.thinking_time, key=Pupil.Time.values.index)
    kept.meet(other.inputs_met.split())
    kept.archived_on = other.archived_on and kept.archived_on
    kept.merged_uids += [str(other.uid), *other.merged_uids]
    ids = {*kept.merged_source_ids, *other.merged_source_ids, other.source_id} - {
        "",
        kept.source_id,
    }
    kept.merged_source_ids = sorted(ids)
    spellings = dict.fromkeys([*kept.spellings, *names, *other.spellings])
    kept.merged_names = [list(each) for each in spellings][1:]
    kept.save()
