"""How well pupils play, for making teams and seeding draws. No screen shows it.

It is worked out afresh from recent results, so nothing is stored and corrections count at once.
"""

from collections import defaultdict
from collections.abc import Collection

from openskill.models import PlackettLuce, PlackettLuceRating

from competitions.matches.models import Credit

GAMES_EACH = 20
MOST_CREDITS = 8000


def ratings_of(pupils: Collection[int]) -> dict[int, float]:
    """By pupil, OpenSkill's rating minus its starting value, so 0 for one who has not played."""
    theirs = Credit.objects.filter(pupil__in=pupils).order_by("-day", "-pk")
    newest = theirs[: min(MOST_CREDITS, GAMES_EACH * len(pupils))]
    matches = set(newest.values_list("result__seat__match", flat=True))
    rows = Credit.objects.filter(result__seat__match__in=matches).order_by("day", "pk")
    games: dict[int, dict[tuple[int, int], list[int]]] = defaultdict(lambda: defaultdict(list))
    for match, result, place, pupil in rows.values_list(
        "result__seat__match", "result", "result__place", "pupil"
    ):
        games[match][place, result].append(pupil)

    model = PlackettLuce()
    rated: dict[int, PlackettLuceRating] = defaultdict(model.rating)
    for sides in (each for each in games.values() if len(each) > 1):
        # OpenSkill adds a side's ratings up, but a trio on one tablet is no stronger than a pair.
        means = [_mean(model, [rated[pupil] for pupil in side]) for side in sides.values()]
        before = [(each.mu, each.sigma) for each in means]
        after = model.rate([[each] for each in means], ranks=[place for place, _ in sides])
        for side, (mu, sigma), (now,) in zip(sides.values(), before, after, strict=True):
            for pupil in side:
                was = rated[pupil]
                rated[pupil] = model.rating(was.mu + now.mu - mu, was.sigma * now.sigma / sigma)
    return {pupil: rated[pupil].mu - model.mu for pupil in pupils}


def _mean(model: PlackettLuce, side: list[PlackettLuceRating]) -> PlackettLuceRating:
    count = len(side)
    return model.rating(sum(e.mu for e in side) / count, sum(e.sigma for e in side) / count)
