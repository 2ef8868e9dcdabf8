"""What a pupil is called on screens that other children see."""

from collections import Counter
from collections.abc import Collection

from competitions.roster.models import Pupil


def classroom_names(pupils: Collection[Pupil]) -> dict[int, str]:
    """Given names, with an initial where two share one. Pictures tell two Sam Bs apart."""
    shared = Counter(pupil.given.casefold() for pupil in pupils if not pupil.never_display)

    def name(pupil: Pupil) -> str:
        if pupil.never_display:
            return pupil.alias
        if shared[pupil.given.casefold()] > 1 and pupil.family:
            return f"{pupil.given} {pupil.family[0]}"
        return pupil.given

    return {pupil.pk: name(pupil) for pupil in pupils}
