"""The demo's children dress their characters, with the stars that they have earned."""

from django.db import transaction

from competitions.rewards.catalogue import THINGS
from competitions.rewards.looks import Look
from competitions.rewards.outfit_models import Outfit, Unlock
from competitions.rewards.totals import earned
from competitions.roster.models import School
from games.dice import Dice

SPENT = 0.8
"""The most of their stars that they spend, so that a visitor has some left to unlock things
with."""


@transaction.atomic
def dress_pupils(school: School) -> None:
    """A child who has been dressed already, perhaps by a visitor, is left alone."""
    plain = school.pupils.filter(erased=False, outfit=None).values_list("pk", flat=True)
    outfits, unlocks = [], []
    for pupil, stars in earned(plain).items():
        dice, look, left = Dice("wardrobe", pupil), Look.first(pupil), int(SPENT * stars)
        for slot in ("hat", "clothes", "scene", "held", "face"):
            within = [e for e in THINGS.values() if e.slot == slot and 0 < e.price <= left // 2]
            if within:
                thing = dice.pick(within)
                left, look = left - thing.price, look.wearing({slot: thing.key})
                unlocks.append(Unlock(pupil_id=pupil, thing=thing.key, price=thing.price))
        if look != Look.first(pupil):
            outfits.append(Outfit(pupil_id=pupil, look=str(look)))
    Outfit.objects.bulk_create(outfits, ignore_conflicts=True)
    Unlock.objects.bulk_create(unlocks, ignore_conflicts=True)
