"""What a pupil is called on screens that other children see."""

from collections import defaultdict
from collections.abc import Collection

from competitions.roster.models import Pupil


def classroom_names(pupils: Collection[Pupil]) -> dict[int, str]:
    """Given names, with as little of the family name as tells apart two who share one."""
    namesakes = defaultdict(list)
    for pupil in pupils:
        if not pupil.never_display:
            namesakes[pupil.given.casefold()].append(pupil)

    def name(pupil: Pupil) -> str:
        if pupil.never_display:
            return pupil.alias
        same = namesakes[pupil.given.casefold()]
        if len(same) == 1:
            return pupil.given
        # Pictures tell apart two whose whole names match.
        others = {each.family.casefold() for each in same} - {pupil.family.casefold()}
        starts = (pupil.family[:end] for end in range(1, len(pupil.family)))
        unlike = (s for s in starts if not any(o.startswith(s.casefold()) for o in others))
        return f"{pupil.given} {next(unlike, pupil.family)}".strip()

    return {pupil.pk: name(pupil) for pupil in pupils}
