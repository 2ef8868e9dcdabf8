"""The rules of Learn and the spelling test, and the word check's capitals and sentences."""

from string import ascii_lowercase

import msgspec
import pytest

from games.check import CheckRules
from games.dictation.marking import compared, mark
from games.dictation.script import Script, SpokenWord, with_gap
from games.game import Refused, Seating
from games.inputs import Name, Play, Press, Tick
from games.registry import CHECKS
from games.views import Viewer

FEBRUARY, THEIR = (
    SpokenWord("february", "February"),
    SpokenWord("their", "their", "It is their turn."),
)
MINUTE = 60_000


class Taking:
    def __init__(self, slug, *lines, script=True):
        self.game, self.now = CHECKS[slug], 0
        words = Script(lines, ascii_lowercase + "-'é") if script else None
        rules = CheckRules(focus=tuple(each.word for each in lines), script=words)
        self.state = self.game.start(rules, Seating(1), "")
        self.press("ready")

    @property
    def view(self):
        return self.game.view(self.state, Viewer("seat", 0))

    def play(self, move, after=1000):
        self.now += after
        step = self.game.apply(self.state, Play(self.now, 0, move))
        self.state = step.state
        return step.events

    def press(self, button):
        return self.play(Press(self.state.cue, button))

    def write(self, typed, after=1000):
        return self.play(Name(self.state.cue, typed), after)

    def wait(self):
        self.now = self.game.deadline(self.state)
        self.state = self.game.apply(self.state, Tick(self.now)).state


@pytest.mark.parametrize(
    ("line", "typed", "reason"),
    [
        (FEBRUARY, "February", "word"),
        (FEBRUARY, "FEBRUARY", "word"),
        (FEBRUARY, "february", "no-capital"),
        (FEBRUARY, "Febuary", "misspelled"),
        (FEBRUARY, "", "not-known"),
        (SpokenWord("cake", "cake"), "Cake", "word"),
        (SpokenWord("don't", "don't"), "don’t", "word"),
        (SpokenWord("don't", "don't"), "dont", "misspelled"),
        (SpokenWord("co-own", "co-own"), "coown", "misspelled"),
        (SpokenWord("canción", "canción"), "cancion", "misspelled"),
        (THEIR, "there", "misspelled"),
        (SpokenWord("their", "their"), "there", "sounds-alike"),
    ],
)
def test_a_word_is_marked_as_its_list_writes_it(line, typed, reason):
    assert mark(line, typed).reason == reason


@pytest.mark.parametrize(
    ("word", "sentence", "others", "shown"),
    [
        ("their", "Their dog ate their tea.", (), "_____ dog ate _____ tea."),
        ("jump", "She jumped high.", (), "She _____ed high."),
        (
            "cat",
            "The cats scatter from the cat’s bowl.",
            (),
            "The _____s scatter from the _____'s bowl.",
        ),
        ("don't", "I don’t know.", (), "I _____ know."),
        ("girls'", "The girls' coats.", (), "The _____ coats."),
        ("said", "Mum said the end is there.", ("the", "said"), "Mum _____ ••• end is there."),
    ],
)
def test_a_shown_sentence_has_nothing_to_copy(word, sentence, others, shown):
    assert with_gap(SpokenWord(word, word, sentence), others) == shown


@pytest.mark.parametrize(
    ("typed", "written", "above", "below"),
    [
        ("frend", "friend", "fr_end", "friend"),
        ("untill", "until", "untill", "until_"),
        ("sed", "said", "se_d", "said"),
        ("february", "February", "february", "February"),
        ("Cak", "cake", "cak_", "cake"),
        ("", "of", "__", "of"),
    ],
)
def test_a_miss_is_lined_up_letter_by_letter(typed, written, above, below):
    rows = zip(*compared(typed, written), strict=True)
    assert ["".join(each or "_" for each in row) for row in rows] == [above, below]


def test_a_test_looks_the_same_after_a_right_answer_and_a_wrong_one_until_its_end():
    good, bad = (Taking("spelling-test", FEBRUARY, THEIR) for _ in range(2))
    assert good.write("February")[0].correct
    assert not bad.write("febry")[0].correct
    for _step in range(2):
        assert (good.view, good.state.until) == (bad.view, bad.state.until)
        assert b"ebr" not in msgspec.json.encode(bad.view)
        if bad.state.phase == "result":
            good.wait()
            bad.wait()
    bad.write("their")
    marks = [(each.written, each.typed, each.right) for each in bad.view.dictated.marks]
    assert marks == [("February", "febry", False), ("their", "their", True)]
    assert bad.game.outcome(bad.state).scores == (1,)


def test_a_test_waits_for_a_slow_child_and_shows_no_words_to_one_who_left():
    test = Taking("spelling-test", FEBRUARY, THEIR)
    assert test.write("February", after=9 * MINUTE)[0].correct
    test.wait()
    test.wait()
    assert test.game.outcome(test.state).ended_by == "left"
    assert test.view.dictated.marks == ()


def test_a_test_gives_no_look_and_no_second_go_and_takes_only_its_keys():
    test = Taking("spelling-test", SpokenWord("cafe", "café"), THEIR)
    for move in (Press(1, "hint"), Press(1, "ready"), Name(1, ""), Name(1, "<b>"), Name(2, "a")):
        with pytest.raises(Refused):
            test.play(move)
    assert test.write("café")[0].correct
    with pytest.raises(Refused):
        test.write("cafe")


def test_a_homophone_with_no_sentence_is_no_evidence_and_a_swear_word_is_not_kept():
    test = Taking("spelling-test", SpokenWord("sea", "sea"), SpokenWord("ship", "ship"))
    (alike,) = test.write("see")
    test.wait()
    (rude,) = test.write("Shit")
    assert (alike.correct, alike.hinted, rude.hinted) == (False, True, False)
    assert (rude.answer, rude.value, test.view.dictated.marks[1].typed) == ("", "", "")


def test_learning_is_look_cover_write_and_check_with_three_goes_that_all_had_help():
    learn, attempts = Taking("learn-words", THEIR, FEBRUARY), []
    for button in ("again", "again", "next"):
        assert learn.view.dictated.shown == "their"
        with pytest.raises(Refused):
            learn.write("their")
        learn.press("cover")
        assert not learn.view.dictated.shown
        attempts += learn.write("thier")
        assert learn.view.dictated.compared
        assert [each.name for each in learn.view.actions] == [button]
        learn.press(button)
    learn.press("cover")
    attempts += learn.write("February")
    learn.wait()
    assert [(e.correct, e.hinted) for e in attempts] == [(False, True)] * 3 + [(True, True)]
    assert [each.right for each in learn.view.dictated.marks] == [False, True]


def test_the_word_check_shows_capitals_but_does_not_ask_for_them():
    check = Taking("word-check", FEBRUARY, script=False)
    assert check.view.actions[0].written == "February"
    assert check.write("february")[0].correct
    assert check.view.note.params["solution"] == "February"


def test_the_word_check_marks_a_homophone_once_it_has_a_sentence():
    check = Taking("word-check", THEIR)
    asked = check.view.actions[0]
    assert (asked.sentence, asked.gapped) == ("It is their turn.", "It is _____ turn.")
    assert [each.correct for each in check.write("there")] == [False]
