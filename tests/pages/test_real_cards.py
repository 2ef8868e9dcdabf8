"""Games with real cards, and the plan of the room."""

import re

from competitions.lessons.joining import open_lesson
from competitions.matches.log import replay
from competitions.matches.models import Credit, Match
from competitions.roster.models import Enrolment
from games.views import Viewer
from tests.support.school import add_pupils, pair_ids, put_on_tablets, start


def form_for(client, path, pairs, places):
    (once,) = re.findall(r'name="once" value="([^"]+)"', client.get(path).text)
    names = ("-".join(["place", *map(str, pair)]) for pair in pairs)
    return {"game": "slap-match", "once": once} | dict(zip(names, places, strict=False))


def test_typed_places_count_once_and_can_be_taken_back(signed_in, school_class):
    path, pairs = f"/classes/{school_class.pk}/real-cards/", pair_ids(school_class)
    form = form_for(signed_in, path, pairs, [2, 1, 1])
    for _tap in range(2):
        page = signed_in.post(path, form, follow=True).text
    places = dict(Credit.objects.values_list("pupil", "result__place"))
    assert [{places.get(pupil) for pupil in pair} for pair in pairs] == [{3}, {1}, {1}, {None}]
    assert Credit.objects.count() == 6
    assert page.count('name="remove"') == 1
    assert "Given" in signed_in.get(f"/classes/{school_class.pk}/leaderboard/").text

    signed_in.post(path, {"remove": Match.objects.get().pk})
    assert not Credit.objects.exists()
    assert 'name="remove"' not in signed_in.get(path).text


def test_places_that_make_no_table_are_refused_and_kept(signed_in, school_class):
    path, pairs = f"/classes/{school_class.pk}/real-cards/", pair_ids(school_class)
    assert "at least two" in signed_in.post(path, form_for(signed_in, path, pairs, [1])).text
    page = signed_in.post(path, form_for(signed_in, path, pairs, [3, 5])).text
    assert "less than or equal to 4" in page
    assert 'value="3"' in page
    stale = form_for(signed_in, path, [pairs[0][:1], *pairs[1:]], [1, 2, 3])
    assert "pairs have just changed" in signed_in.post(path, stale).text
    add_pupils(school_class, [f"Late{n} Comer" for n in range(4)])
    crowd = form_for(signed_in, path, pair_ids(school_class), [1, 2, 3, 4, 5, 6])
    assert "seats 5 at a table" in signed_in.post(path, crowd).text
    assert not Match.objects.exists()


def test_a_game_played_on_tablets_cannot_be_removed_there(signed_in, school_class, teacher):
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pair_ids(school_class))
    (match,) = start(lesson, "slap-match")
    answer = signed_in.post(f"/classes/{school_class.pk}/real-cards/", {"remove": match.pk})
    assert answer.status_code == 404


def test_the_seating_plan_has_each_pair_where_the_bonus_sends_it(signed_in, school_class, teacher):
    pairs, school_class.rows = pair_ids(school_class), [2, 2]
    school_class.save()
    Enrolment.objects.filter(pupil=pairs[0][0]).update(fixed_row=2, fixed_desk=2)
    page = signed_in.get(f"/classes/{school_class.pk}/seating-plan/").text
    cells = [re.findall(r"<bdi>(\w+)", cell) for cell in re.findall(r"<td>(.*?)</td>", page)]

    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pairs)
    (match,) = start(lesson, "educator-bonus")
    replayed = replay(match)
    for seat in replayed.game.view(replayed.state, Viewer("teacher")).seats:
        given = match.seats.get(index=seat.seat).sittings.values_list("pupil__given", flat=True)
        assert set(cells[2 * seat.desk.depth + seat.desk.column]) == set(given)
    assert school_class.enrolled().get(pupil=pairs[0][0]).pupil.given in cells[3]
