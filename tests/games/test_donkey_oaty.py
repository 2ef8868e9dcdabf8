"""Donkey Oaty: the line judge, the board's costs, naming, and challenges."""

import re
from itertools import product

import pytest

from games.dice import Dice
from games.inputs import Decide, Join, Name, Place
from games.words.index import WordIndex
from games.words.lexicon import Lexicon, Vocabulary
from games.words.lines import complete, runs, written_in
from tests.games.playing import Playing, letters, refused


def finder(words):
    index = WordIndex(words)
    return lambda pattern: next(index.matching(pattern), None)


def fillings(line, words):
    """By brute force: every way to fill the empty squares that leaves only words."""
    for filled in map("".join, product(*("abc#" if each == "." else each for each in line))):
        if all(len(run) < 2 or run in words for run in filled.split("#")):
            yield filled


def test_the_line_judge_agrees_with_brute_force():
    dice, verdicts = Dice("lines"), []
    for _ in range(1200):
        words = {
            "".join(dice.pick("abc") for _ in range(2 + dice.below(4)))
            for _ in range(dice.below(9))
        }
        line = "".join(dice.pick("......aabbc#") for _ in range(1 + dice.below(7)))
        ways, found = set(fillings(line, words)), complete(line, finder(words))
        assert found in ways if ways else found is None
        verdicts.append(bool(ways))
        for run, word in product(runs(line), sorted(words)):
            through = (
                each[0] == word and each.start() <= run.start < each.end()
                for way in ways
                for each in re.finditer("[abc]+", way)
            )
            assert any(written_in(line, run, word, finder(words))) == any(through)
    assert 200 < sum(verdicts) < 1100


def test_a_line_may_be_one_word_or_split_into_several():
    assert complete("..er.ea..", finder(["her", "each", "overseas"])) == "overseas#"
    assert complete("..er.ea..", finder(["her", "each"])) == "#her#each"
    assert complete("..er.ea.", finder(["her", "each"])) is None
    assert complete("q.z", finder([])) == "q#z"
    assert complete("..zq.", Lexicon().fitting) is None
    assert complete("yee.", Lexicon(Vocabulary(allowed=frozenset({"yeet"}))).fitting) == "yeet"


def board(*racks, row="", **options):
    """A game whose middle row holds `row`, starting at the centre square."""
    playing = Playing("donkey-oaty", len(racks), list_deals=False, **options)
    rows = list(playing.state.board.rows)
    middle = len(rows) // 2
    rows[middle] = ("." * middle + row).ljust(len(rows), ".")
    hands = tuple(map(letters, racks))
    laid = letters(row.replace(".", ""))
    return playing.rig(hands=hands, rows=tuple(rows), laid=laid, first=0).next_target()


def place(playing, seat, letter, across, down=0):
    view = playing.view(seat)
    size = len(view.grid.rows)
    tile = next(card for card in view.cards("hand") if card.letter == letter)
    square = 1000 + (size // 2 + down) * size + size // 2 + across
    return playing.play(seat, Place(view.cue, tile.id, square), 9000)


def name(playing, seat, word):
    return playing.play(seat, Name(playing.view().cue, word), 9000)


def test_the_board_is_17_across_and_smaller_with_the_white_bag():
    usual, small = (
        Playing("donkey-oaty", 2, bags=each).next_target() for each in ("both", "white")
    )
    assert "".join(map(str, usual.view().grid.rings)) == "44321000000012344"
    assert "".join(map(str, small.view().grid.rings)) == "443210000012344"
    assert [(z.caption, z.face_down) for each in (usual, small) for z in each.view().zones] == [
        ("red", 50 - 8),
        ("white", 51 - 8),
    ]


def test_the_first_tile_goes_in_the_middle_and_each_later_one_shares_an_edge():
    playing = board("c", "a")
    with refused("not-beside"):
        place(playing, 0, "c", 1)
    place(playing, 0, "c", 0)
    with refused("not-beside"):
        place(playing, 1, "a", 1, 1)
    place(playing, 1, "a", 1)
    assert name(playing, 1, "cat").correct
    assert (playing.view().grid.rows[8], playing.scores()) == ("........ca.......", [0, 0])


@pytest.mark.parametrize(
    ("row", "letter", "cost"),
    [("pla", "n", 0), ("plan", "e", 1), ("plane", "t", 2), ("planet", "s", 3)],
)
def test_a_new_column_costs_its_colour_and_is_shown_first(row, letter, cost):
    playing = board(letter, "a", row=row)
    costs = {(s.row - 8, s.column - 8): s.cost for s in playing.view(0).grid.open}
    assert costs[0, len(row)] == cost
    place(playing, 0, letter, len(row))
    name(playing, 0, "planets")
    assert playing.scores() == [cost, 0]


def test_an_opened_row_and_column_are_free_and_grey_only_completes_words():
    playing = board("as", "o", row="planets")
    with refused("not-beside"):
        place(playing, 0, "s", 7)
    place(playing, 0, "a", 0, 1)
    name(playing, 0, "pat")
    place(playing, 1, "o", 6, 1)
    name(playing, 1, "so")
    assert playing.scores() == [0, 0]
    spills = board("a", "a", row="elephan")
    place(spills, 0, "a", 0, 1)
    name(spills, 0, "eat")
    assert complete(spills.view().grid.rows[8], Lexicon().fitting_known) == "########elephants"


def test_the_row_and_then_the_column_are_named():
    playing = board("o", "t", row="ca")
    place(playing, 0, "o", 0, 1)
    name(playing, 0, "cot")
    place(playing, 1, "t", 1, 1)
    with refused("keep-together"):
        name(playing, 1, "cat")
    assert not name(playing, 1, "hott").correct
    name(playing, 1, "hot")
    assert playing.view(1).status.key == "status.name-down"
    name(playing, 1, "at")
    assert playing.view().news.params["word"] == "hot, at"


def test_a_real_word_must_leave_room_and_an_impossible_tile_comes_back():
    playing = board("rq", "a", row="ca..z")
    place(playing, 0, "r", 2)
    name(playing, 0, "cart")
    assert playing.view(0).note.key == "note.no-fit"
    playing.tap(0, "undo")
    place(playing, 0, "q", 2)
    name(playing, 0, "caq")
    assert (playing.view(0).note.key, playing.text("hand", 0)) == ("note.no-row", "rq")
    assert playing.view().grid.rows[8] == "........ca..z...."


def test_a_lone_tile_may_not_spoil_its_row():
    playing = board("j", "a", row="planet")
    rows = list(playing.state.board.rows)
    rows[9] = "........qu......."
    playing.rig(rows=tuple(rows))
    place(playing, 0, "j", 3, 1)
    assert (playing.view(0).note.key, playing.state.board.pending) == ("note.no-row", None)


def test_beginners_name_every_word_in_the_line():
    playing = board("r", "a", row="he..ea", naming="every-word")
    place(playing, 0, "r", 2)
    name(playing, 0, "her")
    assert playing.view(0).actions[0].line == ".......#her#ea..."
    name(playing, 0, "each")
    assert playing.state.board.turn == 1


def test_as_printed_a_bad_tile_stands_unless_it_is_challenged():
    unchallenged = board("qa", "a", row="z", naming="challenge")
    place(unchallenged, 0, "q", 1)
    unchallenged.tap(1, "agree")
    assert (unchallenged.state.board.rows[8][8:10], unchallenged.state.board.turn) == ("zq", 1)

    playing = board("qo", "a", row="z", naming="challenge")
    place(playing, 0, "q", 1)
    playing.tap(1, "challenge")
    name(playing, 0, "zqa")
    with refused("try-another"):
        place(playing, 0, "q", 1)
    place(playing, 0, "o", 1)
    playing.tap(1, "challenge")
    name(playing, 0, "zoo")
    assert (playing.state.board.rows[8][8:10], playing.scores()) == ("zo", [0, 0])


def test_passing_costs_four_and_all_passing_ends_it_with_the_fewest_winning():
    playing = board("e", "a", row="plan")
    place(playing, 0, "e", 4)
    name(playing, 0, "plane")
    playing.tap(1, "pass")
    playing.next_target().tap(0, "pass")
    outcome = playing.tick().outcome()
    assert (outcome.scores, outcome.places, outcome.ended_by) == ((5, 4), (2, 1), "passed")


def test_an_empty_rack_sits_out_and_the_last_tile_ends_it():
    playing = board("a", "te", row="c").rig(stock=())
    for seat, letter, across in ((0, "a", 1), (1, "t", 2)):
        place(playing, seat, letter, across)
        name(playing, seat, "cater")
    place(playing.next_target(), 1, "e", 3)
    name(playing, 1, "cater")
    outcome = playing.tick().outcome()
    assert (outcome.scores, outcome.ended_by) == ((0, 0), "all-tiles")


def test_tiles_never_spell_a_blocked_word_but_class_is_fine():
    playing = board("s", "a", row="as")
    with refused("try-another"):
        place(playing, 0, "s", 2)
    playing = board("s", "a", row="clas")
    place(playing, 0, "s", 4)
    assert name(playing, 0, "class").correct


def test_the_teacher_accepts_a_named_word_and_a_list_word_takes_a_point_off():
    playing = board("a", "t", row="c", words=Vocabulary(listed=("cat",)))
    place(playing, 0, "a", 1)
    name(playing, 0, "caz")
    playing.apply(Decide(playing.now, "caz", True))
    place(playing, 1, "t", 2)
    name(playing, 1, "cat")
    assert playing.scores() == [0, -1]


def test_a_late_seat_starts_level_with_the_last():
    playing = board("a", "a")
    playing.tap(0, "pass")
    playing.apply(Join(playing.now))
    place(playing, 1, "a", 0)
    assert playing.scores() == [4, 0, 4]
