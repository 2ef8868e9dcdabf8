"""Ways to be on a board without winning: improving, being right, and having a go."""

from collections import Counter
from collections.abc import Iterable

from competitions.matches.models import Credit
from competitions.reports.leaderboard import Boards, Week

WEEKS_COMPARED = 6
LEAST_GAMES_BEFORE = 2
LEAST_GAIN = 5
LEAST_ANSWERS = 10


def improvement(boards: Boards) -> dict[int, int]:
    """By pupil, the rise in their mean points: in the later half of the weeks over the earlier,
    or where there is only one week, over the six before it."""
    numbers = sorted({each.number for each in boards.weeks})
    if not numbers:
        return {}
    middle = numbers[len(numbers) // 2]
    before = [each for each in boards.weeks if each.number < middle]
    if not before:
        pupils = {each.pupil for each in boards.weeks}
        weeks = (middle - WEEKS_COMPARED, middle - 1)
        before = Boards(Credit.objects.filter(pupil__in=pupils, week__range=weeks)).weeks
    was = _means(before, LEAST_GAMES_BEFORE)
    now = _means((each for each in boards.weeks if each.number >= middle), 1)
    gains = {pupil: round(mean - was[pupil]) for pupil, mean in now.items() if pupil in was}
    return {pupil: gain for pupil, gain in gains.items() if gain >= LEAST_GAIN}


def _means(weeks: Iterable[Week], least: int) -> dict[int, float]:
    totals: dict[int, tuple[float, int]] = {}
    for each in weeks:
        points, games = totals.get(each.pupil, (0, 0))
        totals[each.pupil] = (points + each.points, games + each.games)
    return {pupil: points / games for pupil, (points, games) in totals.items() if games >= least}


def answers(boards: Boards) -> Counter[int]:
    given: Counter[int] = Counter()
    for each in boards.weeks:
        given[each.pupil] += each.answers
    return +given


def accuracy(boards: Boards) -> dict[int, int]:
    """In percent, for those who have given enough answers."""
    right: Counter[int] = Counter()
    for each in boards.weeks:
        right[each.pupil] += each.right
    enough = {pupil: count for pupil, count in answers(boards).items() if count >= LEAST_ANSWERS}
    return {pupil: 100 * right[pupil] // count for pupil, count in enough.items() if right[pupil]}
