"""Spending stars on things for a character, and putting them on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from competitions.rewards.catalogue import ALWAYS_FILLED, THINGS, Thing
from competitions.rewards.looks import Look
from competitions.rewards.outfit_models import Outfit
from competitions.rewards.outfits import look_of
from competitions.rewards.totals import earned
from competitions.roster.models import Pupil
from competitions.web.errors import Cannot


@dataclass(frozen=True)
class Wardrobe:
    look: Look
    stars: int
    """The stars left to spend. Never below 0, even if a voided round took back spent stars."""
    unlocked: frozenset[str]

    @classmethod
    def of(cls, pupil: Pupil) -> "Wardrobe":
        paid = dict(pupil.unlocks.values_list("thing", "price"))
        left = earned([pupil.pk])[pupil.pk] - sum(paid.values())
        return cls(look_of(pupil), max(0, left), frozenset(paid))

    def has(self, thing: Thing) -> bool:
        return not thing.price or thing.key in self.unlocked


class NextItem(NamedTuple):
    name: str
    price: int
    stars: int
    """What the child has to spend, which may be enough already."""
    look: Look
    """The child's character, wearing the thing."""


def next_item(pupil: Pupil) -> NextItem | None:
    """The cheapest thing that they have still to unlock, or None once they have everything."""
    theirs = Wardrobe.of(pupil)
    locked = (each for each in THINGS.values() if not theirs.has(each))
    thing = min(locked, key=lambda each: each.price, default=None)
    if thing is None:
        return None
    look = theirs.look.wearing({thing.slot: thing.key})
    return NextItem(str(thing.name), thing.price, theirs.stars, look)


@transaction.atomic
def dress(pupil: Pupil, wear: Mapping[str, str], unlock: str = "") -> Wardrobe:
    """Puts a thing, or "" for nothing, in each of these slots, and leaves the others alone.

    Stars are spent only on `unlock`, and only if it is not theirs yet, so asking twice is safe.
    """
    # Lock the pupil's row, so that two tablets cannot spend the same stars.
    if not Pupil.objects.select_for_update().filter(pk=pupil.pk, erased=False).values("pk"):
        raise Cannot(_("Please see your teacher"))
    theirs = Wardrobe.of(pupil)
    if unlock and not theirs.has(thing := _thing(unlock)):
        if thing.price > theirs.stars:
            raise Cannot(_("Not enough stars yet. Keep playing!"))
        pupil.unlocks.create(thing=thing.key, price=thing.price)
        theirs = Wardrobe(theirs.look, theirs.stars - thing.price, theirs.unlocked | {unlock})
    for slot, key in wear.items():
        if not key and slot in Look._fields and slot not in ALWAYS_FILLED:
            continue
        if not theirs.has(_thing(key, slot)):
            raise Cannot(_("Unlock it with your stars first."))
    look = theirs.look.wearing(wear)
    if wear:
        Outfit.objects.update_or_create(pupil=pupil, defaults={"look": str(look)})
    return Wardrobe(look, theirs.stars, theirs.unlocked)


def _thing(key: str, slot: str | None = None) -> Thing:
    if key not in THINGS or slot not in (None, THINGS[key].slot):
        raise Cannot(_("That is not in the wardrobe."))
    return THINGS[key]
