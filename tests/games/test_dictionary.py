"""The shipped lists, the deck, and finding words."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from competitions.roster.pictures import alias_for
from games.cards import Face
from games.dice import Dice
from games.registry import GAMES
from games.words.deals import unspelled
from games.words.dictionary import blocked_words, english, wide_list
from games.words.letters import RED_BAG, WHITE_BAG, bags_for, letters_for
from games.words.lexicon import Lexicon, Vocabulary
from games.words.meant import meant_by, offers_for
from games.words.search import Rack
from tests.games.playing import letters

USUAL = Lexicon()


def test_the_deck_is_105_letters_5_oy_cards_and_10_blanks():
    game = GAMES["slapspell"]
    plain = game.deck(game.rules.resolve({}))
    assert Counter(face.oy for face in plain) == {False: 105, True: 5}
    assert {face.value for face in plain if not face.oy} == set(range(1, 10))
    for blanks, added in (("marks", "-'" * 5), ("vowels", "aeiou" * 2)):
        deck = game.deck(game.rules.resolve({"blanks": blanks}))
        assert sorted(
            face.letter for face in (Counter(deck) - Counter(plain)).elements()
        ) == sorted(added)


def test_the_bags_hold_50_and_51_as_printed():
    red = "aaaabcddeeeeeefghiiijkllmnnnooopqrrrsssstttuuvwxyz"
    white = "aaaaabccddeeeeeeegghiiiilllmmnnnooopprrrrrssttttuuy"
    assert (len(red), len(white)) == (50, 51)
    assert (Counter(red), Counter(white)) == (RED_BAG, WHITE_BAG)


def test_another_language_gets_a_deck_of_105_and_bags_of_50_and_51():
    deck = letters_for(["niño", "casa", "perro", "gato", "árbol", "luna", "mesa", "agua"], 48)
    by_letter = {each.letter: each for each in deck}
    assert "".join(by_letter) == "aábcegilmnñoprstu"
    assert sum(each.cards for each in deck) == 105
    assert by_letter["a"].cards > by_letter["ñ"].cards
    assert by_letter["a"].points < by_letter["ñ"].points
    assert [sum(bag.values()) for bag in bags_for(deck)] == [50, 51]


def test_the_lists_nest_and_hold_no_blocked_word():
    accept, suggest = english().accept.keys(), english().suggest.keys()
    assert suggest <= wide_list().keys() <= accept
    assert blocked_words().isdisjoint(accept | english().names)
    assert 5000 <= len(suggest) <= 8000
    assert (round(len(accept), -4), round(len(wide_list()), -4)) == (80_000, 40_000)
    assert "Kevin Atkinson" in (files("games.words") / "data/SCOWL-COPYRIGHT").read_text()


@pytest.mark.parametrize(
    ("word", "both", "us", "uk"),
    [
        ("color", True, True, False),
        ("colour", True, False, True),
        *((word, True, True, True) for word in ("ok", "app", "nana", "cafe", "class", "grass")),
        *((word, False, False, False) for word in ("cs", "ks", "ms", "a", "becuz", "paris", "")),
    ],
)
def test_what_counts_in_each_spelling(word, both, us, uk):
    assert [Lexicon(spelling=each).accepts(word) for each in ("both", "us", "uk")] == [both, us, uk]


def test_names_count_only_by_agreement():
    assert Lexicon(names=True).accepts("paris")


def test_case_23_a_mild_word_counts_but_is_never_offered():
    for word in ("kill", "gun", "beer", "drug", "stupid", "bum", "lame", "murder", "wine", "dead"):
        assert USUAL.accepts(word)
        assert word not in english().suggest


def test_a_class_can_allow_and_block_and_its_list_is_known_at_any_grade():
    ours = Vocabulary(("quartz", "cat"), frozenset({"yeet"}), frozenset({"cat", "sat"}))
    words = Lexicon(ours, grade="K")
    assert [words.accepts(word) for word in ("yeet", "cat", "cats")] == [True, False, True]
    assert set(Rack(letters("quartzcs"), words).words(words.known, 3)) == {
        "quartz",
        "car",
        "cars",
        "cats",
        "cut",
        "cuts",
        "rat",
        "rats",
        "star",
    }


def test_the_search_agrees_with_counting_letters():
    dice, deck = Dice("racks"), "aaeeeiioubcdghlmnprrsstt??'"
    counted = [(word, Counter(word)) for word in english().suggest]
    for _ in range(25):
        held, given = dice.sample(deck, 3 + dice.below(7)), dice.pick(["", "t", "ee", "?"])
        expected = set()
        for must in "aeiou" if given == "?" else [given]:
            have, needed = Counter(held) + Counter(must), Counter(must)
            for word, count in counted:
                if len(word) <= len(held) + len(must) and needed <= count:
                    short = count - have
                    if short.total() <= have["?"] and "'" not in short:
                        expected.add(word)
        rack = Rack([Face(0, letter=each) for each in held], USUAL, given)
        assert set(rack.words(USUAL.known)) == expected


def test_a_row_is_moved_about_only_when_it_spells_something_blocked():
    clean, rude = letters("clsat"), letters("qshitz")
    assert unspelled(clean, USUAL) == clean
    moved = unspelled(rude, USUAL)
    assert set(moved) == set(rude)
    text = "".join(card.letter for card in moved)
    assert not any(word in text for word in blocked_words())


def test_no_alias_has_a_blocked_word_in_it():
    words = {word for n in range(600) for word in re.findall("[a-z]+", alias_for(n).lower())}
    assert len(words) > 20
    assert words.isdisjoint(blocked_words())


@pytest.mark.parametrize(
    ("spelled", "meant"),
    [
        ("becuz", "because"),
        ("frend", "friend"),
        ("wuz", "was"),
        ("skool", "school"),
        ("sed", "said"),
    ],
)
def test_what_a_child_meant(spelled, meant):
    assert meant in meant_by(spelled)
    assert meant in offers_for(spelled, USUAL)


def test_a_child_is_offered_only_the_suggest_list_and_the_classes():
    assert meant_by("wisky")[0] in ("whisky", "whiskey")
    assert set(offers_for("wisky", USUAL)) <= english().suggest.keys()
    ours = Lexicon(Vocabulary(listed=("quartz",), blocked=frozenset({"friend"})))
    assert offers_for("kworts", ours)[0] == "quartz"
    assert "friend" not in offers_for("frend", ours)
