"""Merges the practice, groups and set work of two records of the same child."""

from competitions.roster.models import Pupil


def merge_practice(kept: Pupil, other: Pupil) -> None:
    """Moves them to `kept`. Duplicates stay with `other`, and are deleted with it."""
    other.practice_sessions.update(pupil=kept)
    other.group_places.exclude(group__members__pupil=kept).update(pupil=kept)
    ours = {each.terms: each for each in kept.assignments.all()}
    for work in other.assignments.all():
        if same := ours.get(work.terms):
            work.sessions.update(assignment=same)
        else:
            other.assignments.filter(pk=work.pk).update(pupil=kept)
