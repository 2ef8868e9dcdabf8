"""Letter games with a spelling feature or the class's list to practise."""

from collections import Counter

import pytest

from games.dice import Dice
from games.inputs import Amend, Name
from games.options import BadOptions
from games.registry import GAMES
from games.words.dictionary import Dictionary, english
from games.words.feature_clues import SHOWN, is_typical, plain_example
from games.words.features import FEATURES, features_of
from games.words.lexicon import Lexicon, Vocabulary
from games.words.posing import pose
from games.words.practice import SKILLS, pool_of, shows
from tests.games.playing import Playing, letters, refused
from tests.tools.word_deals import SLUGS, WEEK, deals, played, words_in

OURS = Vocabulary(listed=WEEK)
SPANISH = Dictionary.of(["gato", "perro"], ["gato"])


def quad(skills, pool, words=OURS, **options):
    table = Playing("word-quad", 1, words=words, skills=skills, **options).next_target()
    return table.rig(pool=letters(pool))


@pytest.mark.parametrize(
    ("skills", "dodge", "key", "right"),
    [
        ("digraphs", "sip", "use-pattern", "ship"),
        ("silent-e", "have", "other-sound", "shave"),
        ("tricky", "sad", "use-tricky", "said"),
        ("list", "fried", "use-list", "friend"),
        ("list,y-to-i", "fed", "use-pattern", "fried"),
    ],
)
def test_a_real_word_that_dodges_is_turned_back_at_no_cost(skills, dodge, key, right):
    table = quad(skills, right)
    with refused(key):
        table.spell(0, dodge)
    assert table.spell(0, right, after=1).correct


def test_a_misspelling_is_still_an_error():
    table = quad("digraphs", "shipt")
    assert table.spell(0, "sipt").reason == "unknown-word"
    with refused("locked-out"):
        table.spell(0, "ship", after=1)


def test_surprise_wants_the_skill_in_its_target_word():
    table = Playing("surprise", 2, skills="digraphs").next_target()
    seat, hand = table.state.board.turn, letters("sabcdef")
    table.rig(hands=(hand, letters("sabcdef")) if seat == 0 else (letters("sabcdef"), hand))
    with refused("use-pattern"):
        table.play(seat, Name(table.view().cue, "sip", hand[0].id))
    assert table.play(seat, Name(table.view().cue, "ship", hand[0].id)).correct


@pytest.mark.parametrize(
    ("skill", "count", "dodge"),
    [
        ("digraphs", "shloop jumping", "yeet"),
        ("blends", "shloopt sister supply", "yeet"),
        ("silent-e", "zope wiped", "yeet loved"),
        ("vowel-teams", "yeet tries", "zope cities"),
        ("doubling", "zibble hello really", "yeet"),
        ("tricky", "yeet she old", "zibble cat"),
    ],
)
def test_a_word_gets_the_benefit_of_the_doubt(skill, count, dodge):
    """The class allows "yeet", and no made-up word has tags."""
    words = Lexicon(Vocabulary(allowed=frozenset({"yeet"})))
    assert [word for word in count.split() if not shows(word, skill, words)] == []
    assert [word for word in dodge.split() if shows(word, skill, words)] == []


@pytest.mark.parametrize("feature", FEATURES)
def test_a_features_examples_have_it_and_are_never_dealt(feature):
    examples = [plain_example(each) for each in SHOWN[feature].examples.split()]
    assert all(feature in features_of(word) for word in examples)
    assert feature == "tricky" or all(is_typical(word, feature) for word in examples)
    for grade in "K3":
        dealt = pool_of(Lexicon(grade=grade), feature).to_deal[feature]
        assert len(dealt) >= 8
        assert set(examples).isdisjoint(dealt)


def test_the_rule_is_shown_with_an_example_that_the_cards_do_not_spell():
    [shown] = quad("digraphs", "fishchp").view(0).patterns
    assert {"sh", "ch", "th"} <= set(shown.letters)
    assert shown.example == "du[ck]"
    assert quad("", "fish").view(0).patterns == ()


def test_the_list_is_shown_as_clues_to_the_words_that_the_cards_spell():
    assert quad("list", "dneirfas").view(0).patterns[0].letters == ("s___", "f_____")


def test_the_pool_is_known_to_the_grade_and_has_nothing_blocked():
    ours = Vocabulary(listed=("shrapnel", "ship", "cat"), blocked=frozenset({"ship", "shop"}))
    words = set(pool_of(Lexicon(ours, grade="1"), "digraphs").words)
    assert words >= {"shrapnel", "fish"}
    assert words.isdisjoint({"ship", "shop", "cat"})
    assert {english().suggest[word] for word in words - {"shrapnel"}} == {"K", "1"}


def test_a_posed_hand_spells_its_word_and_usually_another():
    words, seconds = Lexicon(Vocabulary(listed=WEEK, blocked=frozenset({"tea", "ate"}))), []
    for skill in SKILLS:
        pool, dice = pool_of(words, skill, 3, 9), Dice(skill)
        for targets in (1, 2) * 4:
            word = pool.pick(dice)
            given, hand = (
                "".join(f.letter for f in each)
                for each in pose(word, 9, targets, words, dice, skill, 3)
            )
            assert (len(given), len(hand)) == (targets, 9)
            held = Counter(given + hand)
            assert Counter(given) <= Counter(word) <= held
            assert not any(words.shocks(hand))
            others = (w for w in pool.words if w != word and set(w) <= held.keys())
            seconds.append(any(Counter(given) <= Counter(w) <= held for w in others))
    assert sum(seconds) > 0.75 * len(seconds)


@pytest.mark.parametrize("word", ["because", "a", "café", "tea"])
def test_a_word_that_cannot_be_played_is_not_posed(word):
    words = Lexicon(Vocabulary(listed=("a", "café"), blocked=frozenset({"tea"})))
    assert pose(word, 4, 1, words, Dice()) is None


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize(("skill", "grade"), [("digraphs", "2"), ("y-to-i", "K"), ("list", "4")])
def test_the_skill_is_the_way_in_and_the_deals_hold_it(slug, skill, grade):
    steps = played(slug, skill, grade, time_limit=5)
    words = words_in(steps)
    assert len(words) >= 3
    assert all(word in WEEK if skill == "list" else skill in features_of(word) for word in words)
    if slug in ("word-line", "word-quad", "surprise"):
        held = deals(slug, steps)
        assert sum(held) >= 0.95 * len(held) > 0


def test_quad_deals_as_many_cards_as_a_long_word_needs():
    words = Vocabulary(listed=("mustn't",))
    table = Playing("word-quad", 1, words=words, skills="list").next_target()
    assert sorted(table.text("pool")) == sorted("mustn't")
    assert table.spell(0, "mustn't").correct


def test_when_the_last_list_word_is_blocked_any_word_will_do():
    table = quad("list", "said", Vocabulary(listed=("said",)))
    table.apply(Amend(table.now, (), ("said",)))
    assert table.view(0).patterns == ()
    assert table.spell(0, "sad").correct


@pytest.mark.parametrize(
    ("slug", "options", "words", "reason"),
    [
        ("word-quad", {"skills": "list"}, Vocabulary(), "no spelling list"),
        ("word-line", {"skills": "list", "line": 5}, Vocabulary(listed=("because",)), "2 to 5"),
        ("word-panic", {"skills": "list"}, Vocabulary(listed=("café",)), "deck’s letters"),
        ("word-flash", {"skills": "blends"}, Vocabulary(language=SPANISH), "another language"),
        ("word-quad", {"skills": "blends", "invented": "only"}, OURS, "real words"),
        ("word-line", {"skills": "y-to-i", "hand": 4, "fewest_letters": 6}, OURS, "No familiar"),
        ("surprise", {"skills": "times-7"}, OURS, "cannot deal times-7"),
        ("donkey-oaty", {"skills": "list"}, OURS, "cannot deal"),
        ("yo-yo", {"skills": "blends"}, OURS, "cannot deal"),
        ("a-quick", {"skills": "blends"}, OURS, "cannot deal"),
    ],
)
def test_an_impossible_choice_is_refused_with_the_reason(slug, options, words, reason):
    with pytest.raises(BadOptions, match=reason):
        GAMES[slug].rules.resolve(options).knowing(words).check_words()


def test_a_list_can_be_practised_in_another_language():
    table = quad("list", "gatoperr", Vocabulary(listed=("perro",), language=SPANISH))
    table.state.rules.check_words()
    with refused("use-list"):
        table.spell(0, "gato")
    assert table.spell(0, "perro").correct


@pytest.mark.parametrize(
    "slug", ["word-quad", "word-flash", "word-panic", "word-line", "slapspell"]
)
def test_how_to_play_spells_a_word_that_keeps_the_rule(slug):
    for skill in SKILLS:
        rules = GAMES[slug].rules.resolve({"skills": skill}).knowing(OURS)
        steps = {each.caption.key: each.drawing for each in GAMES[slug].how_to_play(rules)}
        word = "".join(filter(str.isalpha, steps.get("how.spell") or steps["how.line-word"]))
        assert word in WEEK if skill == "list" else skill in features_of(word)
        assert Counter(word) <= Counter(steps.get("how.spot-word", word))
