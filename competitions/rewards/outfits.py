"""Reads what each child's character wears, and merges, erases or copies their wardrobe."""

from collections.abc import Collection

from competitions.rewards.looks import Look
from competitions.rewards.outfit_models import Outfit
from competitions.roster.models import Pupil


def look_of(pupil: Pupil) -> Look:
    return looks_of([pupil.pk])[pupil.pk]


def looks_of(pupils: Collection[int]) -> dict[int, Look]:
    chosen = dict(Outfit.objects.filter(pupil__in=pupils).values_list("pupil", "look"))
    return {pk: Look.read(chosen[pk]) if pk in chosen else Look.first(pk) for pk in pupils}


def merge_wardrobes(kept: Pupil, other: Pupil) -> None:
    """Gives `kept` the things of both. One that both had unlocked is paid for only once."""
    other.unlocks.exclude(thing__in=kept.unlocks.values("thing")).update(pupil=kept)
    if not Outfit.objects.filter(pupil=kept).exists():
        Outfit.objects.filter(pupil=other).update(pupil=kept)


def erase_wardrobe(pupil: Pupil) -> None:
    pupil.unlocks.all().delete()
    Outfit.objects.filter(pupil=pupil).delete()


def copy_of_wardrobe(pupil: Pupil) -> dict[str, object]:
    unlocked = pupil.unlocks.order_by("pk").values("thing", "price")
    return {"look": look_of(pupil)._asdict(), "unlocked": list(unlocked)}
