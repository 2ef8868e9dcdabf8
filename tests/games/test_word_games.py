"""The games that spell with cards, by the sheet and its rulings."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from msgspec.json import encode

from games.bots import STRENGTHS
from games.events import Accepted, Attempt
from games.game import Seating
from games.inputs import Amend, Decide, Handicap, Name, Play, Propose, Spell, Tick
from games.registry import GAMES
from games.simulation import play_out
from games.views import Target
from games.words.dictionary import Dictionary, blocked_words, english
from games.words.letters import letters_for
from games.words.lexicon import Vocabulary
from tests.games.playing import Playing, letters, refused

FILLER = "e" * 30


def slapspell(target, *hands, **options):
    playing = Playing("slapspell", len(hands), list_deals=False, **options)
    return playing.rig(
        hands=tuple(map(letters, hands)), stock=letters(target + FILLER)
    ).next_target()


def in_turns(slug, seats=2, **options):
    return Playing(slug, seats, list_deals=False, **options).rig(first=0)


def line(on_line, *hands, **options):
    playing = in_turns("word-line", len(hands), **options)
    hands = tuple(map(letters, hands))
    return playing.rig(line=letters(on_line), hands=hands, stock=letters(FILLER)).next_target()


def quad(stock, **options):
    return in_turns("word-quad", **options).rig(stock=letters(stock)).next_target()


def test_slapspell_needs_the_target_and_wins_it_with_the_cards():
    playing = slapspell("a", "ctsomwxyz", "dogmwxyzq")
    with refused("use-target"):
        playing.spell(1, "dog")
    playing.spell(0, "cAts")
    assert (playing.tick().scores(), len(playing.state.board.hands[0])) == ([4, 0], 9)


@pytest.mark.parametrize("target", "a?")
def test_a_card_like_the_target_stays_in_the_hand_and_the_target_is_used(target):
    playing = slapspell(target, "cat", "mm")
    assert playing.spell(0, "cat").correct
    assert (playing.tick().scores(), playing.next_target().text("hand", 0)) == ([3, 0], "eae")


def test_an_oy_target_is_any_vowel_and_an_oy_card_any_letter():
    playing = slapspell("?", "ct?s", "mm")
    with refused("target-vowel"):
        playing.spell(0, "?St")
    assert playing.spell(0, "c?Ut?e").answer == "cute"


def test_slapspells_three_variations():
    playing = slapspell("at", "csr", "mm", targets=2)
    with refused("use-target"):
        playing.spell(0, "cAr")
    assert playing.spell(0, "cAT").correct

    strong = slapspell("a", "cts", "ct", handicaps={0: Handicap(cards=3, longer=True)})
    with refused("too-few-letters"):
        strong.spell(0, "cAt")
    assert strong.spell(1, "cAt").correct

    points = slapspell("a", "c?", "mm", scoring="points")
    points.spell(0, "cA?t")
    # c is 3, a is 2 and the OY! card nothing, and there are three cards.
    assert points.tick().scores() == [8, 0]


def test_a_word_on_the_list_earns_its_bonus():
    playing = slapspell("a", "cts", "mm", words=Vocabulary(listed=("cat",)), list_bonus=5)
    assert playing.spell(0, "cAt").reason == "listed-word"
    assert playing.tick().scores() == [8, 0]


@pytest.mark.parametrize(
    "slug", ["slapspell", "spelling-bonus", "word-quad", "word-line", "surprise"]
)
def test_the_list_shapes_the_deals(slug):
    game, listed = GAMES[slug], ("jump", "quiz", "wave", "back")

    def deals_with_one(shaped):
        rules = game.rules.resolve({"list_deals": shaped}).knowing(Vocabulary(listed=listed))
        found = 0
        for seed in range(40):
            state = game.start(rules, Seating(2), str(seed))
            state = game.apply(state, Tick(game.deadline(state))).state
            playing = Playing(slug, 2)
            playing.state = state
            held = Counter("".join(playing.text(zone, 0) for zone in ("hand", "pool", "given")))
            found += any(Counter(word) <= held for word in listed)
        return found

    assert deals_with_one(False) <= 4
    assert deals_with_one(True) >= 12


def test_case_23_a_slur_is_never_scored_or_shown_and_class_and_grass_are_fine():
    slur = "spic"
    assert slur in blocked_words()
    playing = slapspell("s", "piclassgra", "mm")
    attempt = playing.spell(0, slur.capitalize())
    assert (attempt.correct, attempt.answer) == (False, "")
    shown = encode([playing.events, playing.view(), playing.view(0), playing.view(role="public")])
    assert slur.encode() not in shown
    with refused("moved-on"):
        playing.apply(Decide(playing.now, "", True))
    assert playing.spell(0, "clasS", 9000).correct
    assert playing.spell(0, "grasS", 1).correct


def test_a_refused_word_is_in_the_teachers_view_alone_and_is_not_passed_to_a_captain():
    playing = slapspell("a", "ktz", "mm")
    playing.spell(0, "kAt")
    playing.apply(Propose(playing.now, Play(playing.now, 0, playing.spelling(0, "zAt")), 7))
    assert [query.word for query in playing.view().queries] == ["kat", "zat"]
    for view in (playing.view(0), playing.view(1), playing.view(role="public")):
        assert not view.proposals
        assert b"kat" not in encode(view)


@pytest.mark.parametrize(
    "word_from", [lambda at: Decide(at, "zat", True), lambda at: Amend(at, ("zat",), ())]
)
def test_an_accepted_word_counts_from_when_it_was_first_spelled(word_from):
    playing = slapspell("a", "zt", "ct", judge="most-cards")
    playing.spell(0, "zAt", 2000)
    playing.spell(1, "cAt", 2000)
    events = playing.apply(word_from(playing.now + 500))
    assert not any(isinstance(event, Attempt) for event in events)
    assert (playing.scores(), playing.view().queries) == ([3, 0], ())


def test_a_word_accepted_too_late_counts_from_then_on():
    playing = quad("zatq" + FILLER)
    playing.spell(0, "zat")
    assert not playing.view().queries[0].late
    playing.tap(0, "pass")
    assert playing.view().queries[0].late
    assert playing.apply(Decide(playing.now, "zat", True)) == (
        Accepted(playing.view().cue, 1, "zat"),
    )
    assert playing.view(0).note.key == "note.accepted-late"
    assert playing.spell(1, "zat").correct
    assert playing.scores() == [0, 3]


def test_a_word_blocked_during_play_stops_counting():
    playing = quad("catq" + FILLER)
    playing.apply(Amend(playing.now, (), ("cat",)))
    assert playing.spell(0, "cat").reason == "blocked-word"


def test_an_invented_word_waits_for_the_teacher_and_is_no_mistake():
    playing = quad("zatc" + "zato" + FILLER, invented="only")
    with refused("real-word"):
        playing.spell(0, "cat")
    ends = playing.view(0).timer.ends
    assert playing.spell(0, "tza") is None
    playing.apply(Decide(playing.now, "tza", False))
    assert (playing.scores(), playing.view(0).note.key) == ([0, 0], "note.declined")
    playing.spell(0, "zat")
    assert playing.view(0).timer.ends == ends + 60_000
    assert b"zat" not in encode(playing.view(1))
    assert playing.apply(Decide(playing.now, "zat", True)) == ()
    assert (playing.scores(), playing.view(1).news.params["word"]) == ([3, 0], "zat")
    playing.spell(1, "zat")
    assert playing.scores() == [3, 0]


def test_a_team_mates_invented_word_goes_to_the_teacher_too():
    playing = quad("zatc" + FILLER, invented="too")
    idea = Play(playing.now, 0, playing.spelling(0, "zat"))
    assert playing.apply(Propose(playing.now, idea, 7)) == ()
    assert playing.apply(Decide(playing.now, "zat", True)) == ()
    assert playing.scores() == [3, 0]


def test_line_scores_every_card_and_leaves_the_word_on_the_line():
    playing = line("qqaqqqqqq", "ctz", "sb")
    playing.spell(0, "cAt")
    assert (playing.text("line"), playing.text("hand", 0)) == ("qcatqqqqq", "eez")
    playing.spell(1, "CATs")
    assert playing.scores() == [3 + 2 + 2, 3 + 2 + 2 + 1]


def test_a_line_word_may_run_backwards_and_must_fit_its_places():
    playing = line("tqcqqqqaq", "aost", "mm")
    for word, why in (
        ("CAt", "line-spacing"),
        ("sTa", "off-the-line"),
        ("sat", "hand-and-line"),
        ("CAT", "hand-and-line"),
    ):
        with refused(why):
            playing.spell(0, word)
    playing.spell(0, "CaT")
    assert playing.text("line") == "tacqqqqaq"


def test_a_line_word_is_not_made_again_on_itself_but_its_oy_card_may_change():
    playing = line("qq?qqqqqq", "ct", "ct")
    playing.spell(0, "c?At")
    with refused("same-word"):
        playing.spell(1, "c?AT")
    playing.spell(1, "c?UT")
    assert playing.scores() == [5, 5]


def test_lines_hyphens_and_apostrophes_lie_face_up_and_score_high():
    playing = line("qqaqqqqqq", "cnt", "mm", blanks="marks")
    assert playing.text("spare") == "'-"
    playing.spell(0, "cAn't")
    assert playing.scores() == [3 + 2 + 2 + 9 + 2, 0]


def test_a_line_that_comes_to_spell_something_blocked_has_a_card_changed():
    playing = line("qqaqhitqq", "s", "mm")
    playing.spell(0, "As")
    assert playing.text("line") == "qqaseitqq"


def test_quad_passes_on_the_leftovers_and_ends_when_all_pass_after_the_last_deal():
    playing = quad("catq" + "zzoz")
    playing.spell(0, "cat")
    assert playing.text("pool") == "qzzoz"
    assert playing.tap(1, "pass") is None
    playing.next_target().tap(0, "pass")
    outcome = playing.tick().outcome()
    assert (outcome.scores, outcome.ended_by) == ((3, 0), "stock")


def test_flash_is_called_and_then_spelled_with_three_letters_or_more():
    playing = Playing("word-flash", 2).rig(stock=letters("tacq" + FILLER)).next_target()
    for _ in range(4):
        playing.tick()
    playing.tap(1, "oy")
    playing.tick()
    with refused("too-few-letters"):
        playing.spell(1, "at")
    with refused("not-now"):
        playing.spell(0, "cat")
    playing.spell(1, "cat")
    assert (playing.scores(), playing.text("pool")) == ([0, 3], "q")


def test_panic_counts_words_and_ends_when_no_familiar_one_is_left():
    playing = Playing("word-panic", 2).rig(pool=letters("catsdogqz")).next_target()
    stale = playing.spelling(1, "cot")
    playing.spell(0, "cats")
    with refused("card-gone"):
        playing.play(1, stale)
    playing.spell(1, "dog")
    outcome = playing.tick().outcome()
    assert (outcome.places, outcome.ended_by) == ((1, 1), "no-words")


def test_panics_table_spells_nothing_blocked_across_or_down():
    rude = [word for word in blocked_words() if len(word) < 6]
    for seed in range(15):
        game = GAMES["word-panic"]
        state = game.start(game.rules.resolve({}), Seating(2), str(seed))
        state = game.apply(state, Tick(game.deadline(state))).state
        text = "".join(card.letter for card in state.board.pool)
        readings = " ".join(
            [text, *(text[n::across] for across in (13, 19) for n in range(across))]
        )
        assert not [word for word in rude if word in readings]


def surprise(*hands, stock=FILLER):
    playing = in_turns("surprise", len(hands))
    return playing.rig(hands=tuple(map(letters, hands)), stock=letters(stock)).next_target()


def add(playing, seat, letter, word="", named=""):
    if playing.view().phase == "result":
        playing.next_target()
    card = next(card for card in playing.view(seat).cards("hand") if card.letter == letter)
    return playing.play(seat, Name(playing.view().cue, word, card.id, named), 9000)


def test_surprise_goes_to_whoever_finishes_the_word_and_they_start_the_next():
    playing = surprise("ctz", "az?")
    assert not add(playing, 0, "c", "cst").correct
    add(playing, 0, "c", "cat")
    add(playing, 1, "z")
    assert playing.view(1).note.key == "note.no-place"
    add(playing, 1, "?", named="a")
    add(playing, 0, "t")
    assert playing.scores() == [3, 0]
    assert playing.view(0).status.key == "status.begin-word"


def test_a_new_target_keeps_every_letter_and_may_be_won_at_once():
    playing = surprise("ct", "a")
    add(playing, 0, "c", "castle")
    with refused("keep-letters"):
        add(playing, 1, "a", "tame")
    add(playing, 1, "a", "track")
    assert [card and card.letter for card in playing.view().zones[1].cards] == [
        None,
        None,
        "a",
        "c",
        None,
    ]
    add(playing, 0, "t", "act")
    assert playing.scores() == [3, 0]


def test_a_suggestion_in_surprise_carries_no_free_text():
    playing = surprise("c", "z")
    add(playing, 0, "c", "cat")
    idea = Name(playing.view().cue, "czhello", playing.view(1).cards("hand")[0].id)
    playing.apply(Propose(playing.now, Play(playing.now, 1, idea), 7))
    assert playing.view(1).proposals == ()


def test_a_tie_in_surprise_goes_to_the_points_on_the_cards():
    playing = surprise("z", "z", stock="e")
    playing.rig(points=(3, 3), won=((0, letters("see")), (1, letters("zoo"))))
    playing.tap(0, "swap", card=playing.view(0).cards("hand")[0].id)
    assert playing.tick().outcome().places == (2, 1)


@pytest.mark.parametrize("grade", "K26")
def test_the_spelling_bonus_deals_different_hands_that_are_equally_hard(grade):
    options = GAMES["spelling-bonus"].presets[grade]
    playing = Playing("spelling-bonus", 14, **options).next_target()
    grades = "K123456"[: "K123456".index(grade) + 1]
    known = [
        (len(word), Counter(word)) for word, each in english().suggest.items() if each in grades
    ]
    target, hardness = playing.text("given", 0), set()
    hands = [playing.text("hand", seat) for seat in range(14)]
    for hand in hands:
        have = Counter(hand + target)
        sizes = [
            size
            for size, count in known
            if size >= options["fewest_letters"]
            and target in count
            and "'" not in count
            and (count - have).total() <= have["?"]
        ]
        hardness.add((min(sizes), sizes.count(min(sizes)), max(sizes)))
    assert len(hardness) == 1
    assert len({"".join(sorted(hand)) for hand in hands}) == 14


def test_in_the_bonus_a_word_on_the_list_beats_a_faster_one():
    playing = Playing("spelling-bonus", 2, words=Vocabulary(listed=("cat",)), movement="stay")
    race = playing.next_target().state.race
    efforts = tuple(replace(each, hand=letters("ctr")) for each in race.efforts)
    playing.state = replace(
        playing.state, race=replace(race, efforts=efforts, target=Target(0, letters("a")))
    )
    playing.spell(0, "rAt")
    playing.spell(1, "cAt")
    assert playing.scores() == [0, 1]


@pytest.mark.parametrize(
    "slug", [slug for slug in GAMES if GAMES[slug].skill in ("spelling", "alphabet")]
)
@pytest.mark.parametrize("familiar", [True, False])
def test_every_letter_game_plays_in_another_language(slug, familiar):
    words = re.findall(r"\w+", "кот дом сон нос рот лес мир сад год лук бык жук шар мост река зима")
    ours = Vocabulary(
        letters=letters_for(words, 48), language=Dictionary.of(words, words * familiar)
    )
    game = GAMES[slug]
    rules = game.rules.resolve({"time_limit": 5}).knowing(ours)
    steps = list(play_out(game, game.start(rules, Seating(2), "ru"), [STRENGTHS["hard"]] * 2, ""))
    spelled = {
        e.answer
        for _, step in steps
        for e in step.events
        if getattr(e, "subject", "") == "spelling"
    }
    assert spelled <= set(words)
    assert bool(spelled) == (familiar and game.skill == "spelling")


def test_one_card_cannot_be_two_letters_of_a_word():
    playing = slapspell("a", "dm", "mm")
    move = playing.spelling(0, "dA")
    with refused("not-a-word"):
        playing.play(0, Spell(move.cue, (*move.cards, move.cards[0])))
    assert slapspell("a", "dd", "mm").spell(0, "dAd").correct
