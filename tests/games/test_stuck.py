"""The answer that a seat is shown after a miss, and who the teacher is told is stuck."""

from dataclasses import replace

import pytest

from games.bots import STRENGTHS
from games.flow.game import TableGame
from games.flow.state import put
from games.game import Seating
from games.inputs import Amend, Away, Control, Decide, Handicap, Name, Place, Press, Work
from games.registry import CHECKS, GAMES
from games.simulation import play_out
from games.stuck.watch import Stuck, Watch
from games.views import Card, Viewer
from games.words.lexicon import Vocabulary
from tests.games.playing import Playing, cards, letters

SEVENS = Handicap(work=Work(skills="times-7", items=("7 * 8",)))


class Watched(Playing):
    """A match with a watch for stuck seats, as a live table has."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.watch = Watch(self.game)

    def apply(self, given):
        before = self.state
        step = self.game.apply(before, given)
        events = self.watch.marked(given, step.events)
        self.state, self.now = step.state, given.at
        self.watch.note(before, given, step)
        self.watch.settle(self.watch.search())
        return events

    def shown(self, seat):
        solution = self.watch.solution(seat)
        return solution and " ".join(map(face, solution.parts))

    @property
    def stuck(self):
        return self.watch.stuck(self.state)


def face(part):
    return part if isinstance(part, str) else part.letter or str(part.value)


def slap(*hands, targets=(5,) * 9):
    return Watched("slap-match", len(hands), operations="+", target="card").stack(hands, targets)


def word_quad(pool, **options):
    match = Watched("word-quad", 1, **options).next_target()
    return match.rig(pool=letters(pool), stock=letters("zzzzzzzz"))


def test_a_seat_that_passes_sees_its_own_cards_but_only_once_the_round_is_over():
    match = slap([2, 3, 9], [1, 4, 9])
    hand = match.view(0).cards("hand")
    match.tap(0, "pass")
    assert match.shown(0) is None
    match.show(1, "1 4 +")
    assert match.view(0).phase == "result"
    assert not match.view(0).actions
    assert match.shown(0) in ("2 + 3 = 5", "3 + 2 = 5")
    assert match.watch.solution(0).cards == {card.id for card in hand[:2]}
    assert match.shown(1) is None


def test_a_seat_that_may_still_answer_at_the_result_is_shown_nothing_until_it_cannot():
    match = slap([2, 3, 9], [1, 4, 9], [2, 3, 8])
    match.show(0, "2 9 +")
    match.show(1, "1 4 +")
    match.tick()
    assert match.view(0).phase == "result"
    assert match.view(0).actions
    assert match.shown(0) is None
    match.tick()
    assert match.shown(0) in ("2 + 3 = 5", "3 + 2 = 5")
    assert match.shown(2) is None, "it was beaten to it, and missed nothing"


def test_an_answer_copied_in_a_later_round_counts_as_hinted_and_another_does_not():
    match = slap([2, 3, 1, 4], [9, 9, 9]).tick()
    shown = [face(part) for part in match.watch.solution(0).parts if isinstance(part, Card)]
    other = sorted({"1", "2", "3", "4"} - set(shown))
    match.next_target()
    assert match.shown(0) is None, "it has been read, and makes way"
    assert match.show(0, f"{shown[1]} {shown[0]} +").hinted
    assert not match.show(0, f"{other[0]} {other[1]} +").hinted


def donkey(rack):
    """With `ca` in the middle of the board, and seat 0 to play. Both seats hold this rack."""
    match = Watched("donkey-oaty", 2, list_deals=False)
    rows = put(match.state.board.rows, 8, "........ca.......")
    hands = (letters(rack), letters(rack))
    return match.rig(hands=hands, rows=rows, laid=letters("ca"), first=0).next_target()


SQUARES = {
    "ca{}": (8, 10),
    "{}ca": (8, 7),
    "{}c": (7, 8),
    "c{}": (9, 8),
    "{}a": (7, 9),
    "a{}": (9, 9),
}


def lay_tile(match, seat, letter, making):
    view = match.view(seat)
    tile = next(card for card in view.cards("hand") if card.letter == letter)
    place = next(place for shape, place in SQUARES.items() if shape.format(letter) == making)
    square = next(each for each in view.grid.open if (each.row, each.column) == place)
    match.play(seat, Place(view.cue, tile.id, square.id), 9000)


@pytest.mark.parametrize("letter", "bdeilmnoprstuy")
def test_a_pass_in_donkey_oaty_shows_a_move_that_works_and_copying_it_is_hinted(letter):
    match = donkey(letter)
    match.tap(0, "pass")
    assert match.watch.solution(0).cards == {match.view(0).cards("hand")[0].id}
    assert match.shown(1) is None
    making, word = match.shown(0).replace(" ", "").split("→")
    lay_tile(match, 1, letter, making)
    copied = match.play(1, Name(match.view(1).cue, word), 9000)
    assert (copied.correct, copied.hinted) == (True, True)


def test_a_word_of_the_seats_own_is_not_hinted_in_donkey_oaty():
    match = donkey("t")
    match.tap(0, "pass")
    lay_tile(match, 1, "t", "cat")
    assert not match.play(1, Name(match.view(1).cue, "caterpillar"), 9000).hinted


def test_a_tile_that_is_turned_back_shows_nothing_until_the_turn_runs_out():
    match = donkey("j")
    match.rig(rows=put(match.state.board.rows, 8, "........cab......"), laid=letters("cab"))
    view = match.view(0)
    square = next(each for each in view.grid.open if (each.row, each.column) == (8, 11))
    match.play(0, Place(view.cue, view.cards("hand")[0].id, square.id), 9000)
    assert not match.play(0, Name(match.view(0).cue, "cabj"), 9000).correct
    assert match.view(0).grid.open, "the tile is back on the rack"
    assert match.shown(0) is None
    assert "j" in match.tick().watch.solution(0).text


def test_a_turn_that_runs_out_with_a_tile_down_is_shown_a_move():
    match = donkey("t")
    lay_tile(match, 0, "t", "cat")
    assert "t" in match.tick().watch.solution(0).text


def test_a_hand_with_no_answer_says_so_and_is_not_held_against_the_seat():
    match = slap([9, 9, 9], [2, 3, 9])
    for _ in range(3):
        match.tick()
        assert match.watch.solution(0).impossible
        match.next_target()
    assert [each.seat for each in match.stuck] == [1]


def test_a_wild_card_is_shown_as_what_it_stands_for():
    match = Watched("set", 2, operations="+", highest=10).next_target()
    seat = match.state.board.turn
    match.state = replace(match.state, round=9)
    match.rig(hands=(cards("? 1"), cards("? 1"))).tap(seat, "pass")
    wild = next(part for part in match.watch.solution(seat).parts if getattr(part, "oy", False))
    assert (wild.value, wild.wild) == (7, False)


def test_a_fact_with_something_to_learn_is_shown_before_a_dull_one():
    match = Watched("number-line", 1, operations="+").next_target()
    match.rig(hands=(cards("0 3 7"),), line=cards("9 9 4"))
    match.tap(0, "swap", card=match.view(0).cards("hand")[0].id)
    assert match.shown(0) in ("3 + 4 = 7", "4 + 3 = 7")


def test_each_seat_on_a_level_field_is_shown_and_stuck_on_its_own_fact():
    bonds = Handicap(work=Work(skills="bonds-10", items=("4 + 6",)))
    match = Watched("educator-bonus", 2, handicaps={0: SEVENS, 1: bonds}, field="level")
    match.next_target().tick()
    assert match.shown(0) in ("7 * 8 = 56", "8 * 7 = 56")
    assert match.shown(1) in ("4 + 6 = 10", "6 + 4 = 10")
    match.next_target().tick()
    assert match.stuck == ()
    match.next_target()
    fact = match.state.race.efforts[0].task.item
    match.tick()
    assert match.stuck[0] == Stuck(0, 3, fact)
    assert "7" in fact.split()


def test_three_wrong_answers_are_stuck_and_one_right_answer_clears_it():
    match = slap([2, 3, 9], [1, 4, 9])
    for _ in range(3):
        assert match.stuck == ()
        match.show(0, "2 9 +", after=8000)
    assert match.stuck == (Stuck(0, 3, "2 + 9"),)
    match.apply(Control(match.now, "extend-round"))
    match.show(0, "2 3 +", after=12_000)
    assert match.stuck == ()


def test_rounds_that_the_teacher_ends_or_that_a_seat_is_away_for_are_no_misses():
    match = slap([2, 3, 9], [1, 4, 9])
    for _ in range(3):
        match.apply(Control(match.now, "next", match.state.beat))
        assert match.shown(0)
        match.next_target()
    match.apply(Away(match.now, (0,)))
    for _ in range(3):
        match.tick().next_target()
    match.apply(Away(match.now, ()))
    assert [each[:2] for each in match.stuck] == [(1, 3)]


def test_a_seat_that_never_calls_while_the_other_does_is_pointed_out():
    match = Watched("tots", 2).next_target()
    calls = 0
    while calls < 5:
        assert match.stuck == ()
        if Press(match.view().cue, "oy") in match.game.suggest(
            match.view(1), match.state.rules, None
        ):
            calls += match.tap(1, "oy") is not None
        match.next_target()
    assert match.stuck == (Stuck(0, 0, ""),)


def test_the_word_is_a_familiar_one_and_never_a_blocked_one():
    match = word_quad("dogz", fewest_letters=3, words=Vocabulary(blocked=frozenset({"god"})))
    match.tap(0, "pass")
    assert match.shown(0) == "d o g"
    match.apply(Amend(match.now, (), ("dog", "god")))
    assert match.shown(0) is None


@pytest.mark.parametrize(("pool", "impossible"), [("zzvq", True), ("vexq", False)])
def test_no_way_is_said_only_when_not_even_an_obscure_word_was_there(pool, impossible):
    match = word_quad(pool, fewest_letters=3, known_by="K")
    match.tap(0, "pass")
    solution = match.watch.solution(0)
    assert (solution.parts, solution.impossible) == ((), impossible)


def test_a_word_that_the_teacher_accepts_was_no_miss():
    match = word_quad("zqvx")
    for word in ("zq", "qz", "vx"):
        match.spell(0, word, after=9000)
    assert match.stuck == (Stuck(0, 3, "vx"),)
    match.apply(Decide(match.now, "vx", accept=True))
    assert (match.stuck, match.shown(0)) == ((), None)


@pytest.mark.parametrize(
    ("slug", "asked", "typed"), [("fact-check", "7 * 8", "54"), ("word-check", "cake", "cak")]
)
def test_a_check_says_what_the_child_is_stuck_on(slug, asked, typed):
    match = Watched("tots", 2)
    match.game = game = CHECKS[slug]
    match.watch = Watch(game)
    match.state = game.start(replace(game.rules(), focus=(asked,) * 5), Seating(1), "")
    match.tap(0, "ready")
    match.play(0, Name(1, typed))
    match.tick().tap(0, "pass")
    assert match.tick().stuck == ()
    assert match.tick().stuck == (Stuck(0, 3, asked),)
    assert match.shown(0) is None


def _skills(game):
    return [""] + [key for key in ("times-7", "silent-e") if key in game.rules.dealable()]


@pytest.mark.parametrize(
    ("slug", "skills"), [(slug, each) for slug, game in GAMES.items() for each in _skills(game)]
)
def test_in_every_game_what_is_shown_would_have_been_right_and_can_no_longer_be_given(slug, skills):
    game = GAMES[slug]
    assert isinstance(game, TableGame)
    rules = game.rules.resolve({**game.presets["2"], "skills": skills, "time_limit": 3})
    state, watch, shown = game.start(rules, Seating(3), slug), Watch(game), 0
    dreamer = replace(STRENGTHS["easy"], misses=0.6)
    for given, step in play_out(game, state, [dreamer] * 3, slug):
        watch.note(state, given, step)
        misses, solutions = watch.unsolved, watch.search()
        for miss, solution in zip(misses, solutions, strict=True):
            if solution and solution.parts:
                shown += 1
                _check(game, miss, solution, step.state)
        watch.settle(solutions)
        state = step.state
    calls_only = game.continuous or slug in ("donkey-oaty", "high-five")
    assert shown or calls_only


def _check(game, miss, solution, after):
    viewer = Viewer("seat", miss.seat)
    held, now = game.view(miss.state, viewer), game.view(after, viewer)
    assert solution.cards <= {card.id for zone in held.zones for card in zone.cards if card}
    assert now.cue != held.cue or not _asking(now)
    if "=" in solution.parts:
        written = " ".join(map(face, solution.parts)).replace("=", "==")
        assert eval(written), written
        assert not getattr(miss.asked, "skills", "") or "*" in written
    elif game.skill == "spelling":
        words = miss.state.rules.words
        assert solution.text in words.vocabulary.dictionary.suggest
        assert not words.blocks(solution.text)


def _asking(view):
    return [each for each in view.actions if getattr(each, "name", "") != "ready"]
