"""Merging the levels, pins and chosen skills of two records that are one child."""

from typing import Any

from competitions.roster.models import Pupil


def merge_levels(kept: Pupil, other: Pupil) -> None:
    """Where both have a pin or skills, those of `kept` stand.

    The level is worked out again from the answers of both. For the answers that retention has
    deleted, it starts from whichever record had more.
    """
    for theirs in other.levels.exclude(settled=None):
        ours, _new = kept.levels.get_or_create(subject=theirs.subject)
        ours.settled = max(ours.settled, theirs.settled, key=_answers)
        ours.latest = None
        ours.save()
    kept.pins.exclude(school_class__closed_on=None).delete()
    other.pins.exclude(subject__in=kept.pins.values("subject")).update(pupil=kept)
    for chosen in other.chosen_skills.all():
        kept.chosen_skills.get_or_create(
            school_class_id=chosen.school_class_id,
            subject=chosen.subject,
            defaults={"skills": chosen.skills},
        )


def _answers(settled: Any) -> int:
    return int(settled["level"].get("answers", 0)) if settled else -1
