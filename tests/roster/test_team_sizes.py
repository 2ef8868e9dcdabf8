"""Teams come out as near as they can to the size that was asked for."""

from collections import Counter

import pytest

from competitions.formats import teams
from competitions.roster import grouping
from competitions.roster.models import Membership
from tests.support.school import make_class, pair_ids


def sizes(without=()):
    held = Membership.objects.filter(left_on=None).exclude(pupil__in=without)
    return sorted(Counter(held.values_list("team", flat=True)).values(), reverse=True)


@pytest.mark.parametrize(
    ("pupils", "size", "expected", "words"),
    [
        (16, 6, [6, 6, 4], "2 of 6, 1 of 4"),
        (11, 4, [4, 4, 3], "2 of 4, 1 of 3"),
        (7, 2, [3, 2, 2], "1 of 3, 2 of 2"),
    ],
)
def test_the_pages_say_what_the_draw_then_gives(signed_in, teacher, pupils, size, expected, words):
    url = f"/classes/{make_class(teacher, pupils).pk}/"
    pages = [signed_in.get(url + path).text for path in ("", "teams/")]
    signed_in.post(url + "teams/", {"do": "draw", "team_size": size})
    assert sizes() == expected
    assert all(words in page for page in pages)


def test_the_sizes_are_of_those_who_are_here(signed_in, teacher):
    ours = make_class(teacher, 20)
    first, second, third, *_ = pair_ids(ours)
    away = [*first, second[0], third[0]]
    for pupil in away:
        signed_in.post(f"/classes/{ours.pk}/absence/", {"absent": pupil})
    page = signed_in.get(f"/classes/{ours.pk}/teams/").text
    assert ("2 of 6, 1 of 4" in page, "1 of 6, 2 of 5" in page) == (True, True)
    grouping.make_teams(ours, 6)
    assert (sizes(without=away), sum(sizes())) == ([6, 5, 5], 20)


@pytest.mark.parametrize("size", range(2, 7))
def test_no_way_of_sharing_out_whole_pairs_is_nearer(size):
    """Compares with a brute-force search over every way to make the teams."""
    most_pairs, most_singles, most_teams = 30, 3, 24
    best = {(0, 0): 0}
    nearest = {}
    for count in range(1, most_teams + 1):
        before, best = best, {}
        for (pairs, singles), cost in before.items():
            for more in range(min(6, most_pairs - pairs) + 1):
                for alone in range(not more, most_singles - singles + 1):
                    key, total = (
                        (pairs + more, singles + alone),
                        cost + (2 * more + alone - size) ** 2,
                    )
                    best[key] = min(best.get(key, total), total)
        if count > 1:
            nearest |= {key: min(cost, nearest.get(key, cost)) for key, cost in best.items()}
    assert len(nearest) == 31 * 4 - 3
    for (pairs, singles), cost in nearest.items():
        found = teams.nearest_sizes(pairs, singles, size, most_teams)
        assert sum(found) == 2 * pairs + singles
        assert sum(each % 2 for each in found) <= singles
        assert sum((each - size) ** 2 for each in found) == cost, (pairs, singles, found)
