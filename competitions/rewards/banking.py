"""Keeps star totals right when answers are deleted, or pupils are erased or merged."""

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from competitions.matches.models import Attempt
from competitions.rewards.bank_models import ClassBank, PupilBank
from competitions.rewards.totals import COUNTS
from competitions.roster.models import Pupil


@transaction.atomic
def bank_and_delete(attempts: QuerySet[Attempt]) -> None:
    earning = attempts.filter(COUNTS, stars__gt=0)
    for pupil, stars in earning.values_list("pupil").annotate(total=Sum("stars")):
        _pay(pupil, stars)
    _bank_for_classes(earning)
    attempts.delete()


def erase_stars(pupil: Pupil) -> None:
    """Call before deleting the pupil's attempts, so that their classes' goals keep the stars."""
    _bank_for_classes(pupil.attempts.filter(COUNTS, stars__gt=0))
    PupilBank.objects.filter(pupil=pupil).delete()


def merge_stars(kept: Pupil, other: Pupil) -> None:
    for bank in PupilBank.objects.filter(pupil=other):
        _pay(kept.pk, bank.stars)


def _pay(pupil_id: int, stars: int) -> None:
    if not PupilBank.objects.filter(pupil=pupil_id).update(stars=F("stars") + stars):
        PupilBank.objects.create(pupil_id=pupil_id, stars=stars)


def _bank_for_classes(earning: QuerySet[Attempt]) -> None:
    for ours, day, stars in earning.values_list("school_class", "day").annotate(total=Sum("stars")):
        if not ClassBank.objects.filter(school_class=ours, day=day).update(
            stars=F("stars") + stars
        ):
            ClassBank.objects.create(school_class_id=ours, day=day, stars=stars)
