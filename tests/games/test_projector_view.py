"""On a level field, no view but a seat's own says how hard its work is."""

from itertools import islice

import msgspec
import pytest

from games.bots import STRENGTHS
from games.dice import Dice
from games.game import Seating
from games.inputs import Handicap, Work
from games.projector_view import veiled
from games.registry import GAMES
from games.simulation import play_out
from games.views import Viewer
from tests.games.playing import Playing

RACES = [slug for slug, game in GAMES.items() if game.own_work]
WORK = {
    "targets": (Work("K", "bonds-10"), Work("6", "times-7")),
    "spelling": (Work("K", items=("cat", "dog")), Work("6", "silent-e")),
}
ROOM = Viewer("public", beside_others=True)


def _seen_by_the_others(slug, first, second):
    """Seat 0 and the projector look on, while seats 1 and 2 answer, pass and run out of time."""
    works = {1: Handicap(work=first), 2: Handicap(work=second)}
    match, seen = Playing(slug, 3, handicaps=works, field="level"), []

    def look():
        room = veiled(match.game, match.state, match.game.view(match.state, ROOM))
        seen.append((room, match.view(0)))

    look()
    for answers, passes in ((1, 2), (2, 1), (1, 0), (2, 0)):
        match.next_target()
        look()
        move = next(match.game.suggest(match.view(answers), match.state.rules, Dice("")))
        assert match.play(answers, move, after=300).correct
        look()
        match.tap(passes, "pass")
        look()
        match.tick()
        look()
    return seen


@pytest.mark.parametrize("slug", RACES)
def test_swapping_two_seats_work_changes_nothing_that_anyone_else_is_sent(slug):
    easy, hard = WORK["spelling" if GAMES[slug].skill == "spelling" else "targets"]
    assert _seen_by_the_others(slug, easy, hard) == _seen_by_the_others(slug, hard, easy)


@pytest.mark.parametrize("slug", [slug for slug in GAMES if slug not in RACES])
def test_beside_other_tables_the_projector_gets_only_who_is_playing_and_who_is_ahead(slug):
    game, openings = GAMES[slug], []
    for grade in ("K", "6"):
        rules = game.rules.resolve({**game.presets[grade], "field": "level", "time_limit": 2})
        state = game.start(rules, Seating(3), slug)
        openings.append(veiled(game, state, game.view(state, ROOM)))
        for _given, step in islice(play_out(game, state, [STRENGTHS["hard"]] * 3, slug), 80):
            sent = msgspec.to_builtins(veiled(game, step.state, game.view(step.state, ROOM)))
            assert sent.keys() == {"phase", "cue", "round", "status", "seats"}
            assert "params" not in sent["status"]
            assert not any("score" in seat for seat in sent["seats"])
    assert openings[0] == openings[1]


def test_the_leader_is_marked_unless_standings_are_hidden_and_an_open_field_hides_nothing():
    def room(field, standings=True):
        match = Playing("word-line", 3, field=field).next_target()
        while match.state.round < 2:
            match.next_target()
        match.rig(points=(1, 5, 2))
        return veiled(
            match.game, match.state, match.game.view(match.state, Viewer("public", None, standings))
        )

    assert [seat.place for seat in room("level").seats] == [None, 1, None]
    assert not any(seat.place for seat in room("level", standings=False).seats)
    assert room("open").cards("line")


def test_the_room_watches_the_class_count_of_right_answers():
    match = Playing("educator-bonus", 3, field="level").next_target()
    assert match.view(role="public").news.params == {"count": 0}
    for seat in (0, 1):
        match.play(seat, next(match.game.suggest(match.view(seat), match.state.rules, Dice(""))))
    room = match.view(role="public")
    assert (room.news.key, room.news.params, room.target) == ("news.found", {"count": 2}, None)
    assert match.view(0).news is None
    assert match.tick().view(role="public").news.key == "news.beat-usual"
