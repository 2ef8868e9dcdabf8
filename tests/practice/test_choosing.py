"""A child's practice, chosen from the stored record and played as real matches."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from competitions.matches.levels.choices import choose_skills, pin_level
from competitions.matches.levels.stored_work import work_of
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.models import Attempt, Match
from competitions.matches.practice import save_solo
from competitions.practice import children
from competitions.practice.activities import Activity, draft_activity
from competitions.practice.choosing import daily, free_activity, free_games
from competitions.practice.learner import Learner
from competitions.privacy.erasure import erase
from competitions.reports.period import Period
from competitions.roster.models import PupilGroup
from competitions.skills.free_choice import OFFERED
from competitions.words.models import ClassLanguage, Language, WordList, WordRule
from games.bots import FIRST_EASE
from games.inputs import Play, Press, Tick
from games.numbers.facts import Fact
from games.views import Viewer
from tests.support.levels import plays
from tests.support.office import pupils_of
from tests.support.record import attempt, spelled
from tests.tools.matched_bot import CHILDREN, measure, play

SEVENS = ("2 * 7", "7 * 8", "6 * 7", "7 * 12", "56 / 7")
WORDS = ("necessary", "go", "immediately", "friend")


@pytest.fixture
def learner(school_class):
    pupil = pupils_of(school_class)[0]
    for subject in ("arithmetic", "spelling"):
        pin_level(school_class, subject, "2", pupil.pk)
    return Learner(pupil, school_class)


def chosen(learner):
    return [item for each in daily(learner) for item in each.items]


def facts(learner):
    return list(filter(None, map(Fact.read, chosen(learner))))


def gave(learner, *answers, game="fact-check", days_ago=3, partner=None, **columns):
    at = timezone.now() - timedelta(days_ago)
    match = plays(learner.school_class, learner.pupil, *answers, partner=partner, at=at)
    Attempt.objects.filter(seat__match=match).update(game=game, **columns)


def missed(fact):
    value = Fact.read(fact).value
    return attempt(0, False, answer=fact, value=str(value), target=str(value + 1))


def test_a_stored_miss_comes_back_unless_it_was_voided(learner):
    gave(learner, missed("1 + 2"))
    assert "1 + 2" in chosen(learner)
    Attempt.objects.update(voided=True)
    assert "1 + 2" not in chosen(learner)


def test_a_partners_right_answer_does_not_clear_a_miss(learner):
    gave(learner, missed("3 + 4"), days_ago=2)
    gave(learner, attempt(0), days_ago=1, partner=pupils_of(learner.school_class)[1])
    assert "3 + 4" in chosen(learner)
    gave(learner, attempt(0), days_ago=1)
    assert "3 + 4" not in chosen(learner)


def test_the_placing_check_comes_once_even_at_home_where_answers_count_for_less(school_class):
    new = Learner(pupils_of(school_class)[1], school_class, at_home=True)
    placing = Activity("fact-check", (), 120)
    assert placing in daily(new)
    gave(new, *[attempt(0)] * 20, at_home=True)
    assert placing not in daily(new)


def test_a_pin_moves_the_work(learner):
    assert {fact.sign for fact in facts(learner)} <= set("+-")
    pin_level(learner.school_class, "arithmetic", "4", learner.pupil.pk)
    assert {fact.sign for fact in facts(learner)} & set("*/")


def test_set_work_comes_before_chosen_skills(learner):
    ours, today = learner.school_class, learner.today()
    choose_skills(ours, "arithmetic", "doubles")
    assert all(fact.left == fact.right for fact in facts(learner))
    ours.assignments.create(skills="divide-5", first_day=today, last_day=today)
    assert {(fact.sign, fact.right) for fact in facts(learner)} == {("/", 5)}
    match = draft_activity(learner, Activity("number-quad")).match
    assert match.options["skills"] == "divide-5"


def test_the_words_are_their_groups_and_last_weeks_missed_one(learner):
    ours, today = learner.school_class, learner.today()
    group = PupilGroup.objects.create(school_class=ours, name="Green")
    group.members.create(pupil=learner.pupil)
    ours.spelling_lists.create(words=["quinoa"], starts_on=today - timedelta(7))
    ours.spelling_lists.create(words=["apple"], starts_on=today)
    ours.spelling_lists.create(words=["cat", "dog"], starts_on=today, group=group)
    ours.spelling_lists.create(words=["later"], starts_on=today + timedelta(1), group=group)
    gave(learner, spelled(0, "keenwa", False), game="spelling-test", item="quinoa")
    assert {each for each in chosen(learner) if each.isalpha()} == {"cat", "dog", "quinoa"}
    WordRule.objects.create(school_class=ours, word="quinoa", allowed=False)
    assert "quinoa" not in chosen(learner)


def test_a_class_in_another_language_plays_its_own_words_and_hears_none(learner):
    ours, words = learner.school_class, ["casa", "gato", "niño"]
    listed = WordList.objects.create(school=ours.school, words="sol", word_count=1, known_count=0)
    letters = [[letter, 4, 1] for letter in "acgilnñost"]
    language = Language.objects.create(school=ours.school, word_list=listed, letters=letters)
    ClassLanguage.objects.create(school_class=ours, language=language)
    ours.spelling_lists.create(words=words, starts_on=learner.today())
    (game,) = (each for each in daily(learner) if each.items[0].isalpha())
    assert sorted(game.items) == words
    for slug in ("slapspell", "word-quad"):
        met = play(learner, Activity(slug, game.items, 120), CHILDREN["quick"], "seed").met
        assert met == set(words)


def test_only_the_latest_answers_are_read(learner, monkeypatch):
    monkeypatch.setattr(children, "MOST_ANSWERS", 2)
    gave(learner, *map(missed, ("1 + 2", "1 + 3", "1 + 4")))
    for pupils in ([learner.pupil.pk], [learner.pupil.pk, 0]):
        read = children.answers_of(pupils, learner.today())[learner.pupil.pk]
        assert [each.item for each in read] == ["1 + 3", "1 + 4"]


def test_free_games_follow_a_pin_and_write_nothing(learner):
    gave(learner, attempt(0))
    for subject in ("arithmetic", "spelling"):
        pin_level(learner.school_class, subject, "5", learner.pupil.pk)
    with CaptureQueriesContext(connection) as queries:
        slugs = {game.slug for game in free_games(learner)}
    assert slugs == {"slap-match", "number-quad", "slapspell", "surprise"}
    assert all(each["sql"].startswith("SELECT") for each in queries)
    assert [free_activity(learner, slug) for slug in ("tots", "fact-check", "")] == [None] * 3


@pytest.mark.parametrize(("slug", "items"), [("slap-match", SEVENS), ("slapspell", WORDS)])
def test_a_race_deals_every_item_and_no_other(learner, slug, items):
    played = play(learner, Activity(slug, items, 120), CHILDREN["middling"], "seed")
    dealt = [each[0] for each in Match.objects.get().seats.get(index=0).timings]
    assert dealt[: len(items)] == list(items)
    assert set(dealt) == set(items)
    assert 120 <= played.seconds < 160


@pytest.mark.parametrize("slug", ["number-quad", "set"])
def test_a_deck_is_made_of_the_items(learner, slug):
    match = save_solo(draft_activity(learner, Activity(slug, SEVENS, 120)))
    assert set(map(str, replay(match).state.rules.deck_facts)) == set(SEVENS)


@pytest.mark.parametrize("slug", ["slapspell", "word-quad"])
def test_the_words_of_a_game_are_in_sight_while_it_is_played(learner, slug):
    lists, today = learner.school_class.spelling_lists, learner.today()
    lists.create(words=["go"], written={"go": "Go"}, starts_on=today - timedelta(7))
    lists.create(words=["apple"], starts_on=today)
    replayed = replay(save_solo(draft_activity(learner, Activity(slug, WORDS, 60))))
    game, state = replayed.game, replayed.state
    state = game.apply(state, Tick(game.deadline(state))).state
    assert state.phase == "play"
    assert game.view(state, Viewer("seat", 0)).listed == (
        "friend",
        "Go",
        "immediately",
        "necessary",
    )


@pytest.mark.parametrize("slug", sorted(OFFERED))
def test_every_free_game_plays_to_an_end_in_a_few_minutes(learner, slug):
    played = play(learner, Activity(slug, seconds=180), CHILDREN["quick"], "seed")
    assert 120 < played.seconds < 260


def test_the_bot_holds_back_more_after_a_loss_and_less_after_a_win(learner):
    def ease(slug="slap-match"):
        return draft_activity(learner, Activity(slug)).match.seating["handicaps"]["1"]["ease"]

    play(learner, Activity("slap-match", SEVENS, 60), CHILDREN["quick"], "seed")
    seats = Match.objects.get().seats.filter(index=0)
    eases = [seats.update(score_against_bot=won) and ease() for won in (1, 0.5, 0)]
    assert eases[0] < FIRST_EASE < eases[1] < eases[2]
    assert ease("number-quad") == FIRST_EASE


@pytest.mark.parametrize("child", ["quick", "slow", "weak"])
def test_any_child_wins_a_little_over_half(school_class, child):
    won, _seconds, _met = measure(school_class, "slap-match", CHILDREN[child], 15, free=False)
    assert 0.4 <= won <= 0.8


def test_a_copy_has_how_a_game_went_and_erasure_leaves_nothing_that_was_matched_to_them(
    learner, administrator
):
    played = play(learner, Activity("slapspell", WORDS, 60), CHILDREN["quick"], "seed")
    (copied,) = work_of(learner.pupil)
    assert copied["against_bot"] == {1: "won", 0.5: "drew", 0: "lost"}[played.won]
    erase(learner.pupil, administrator)
    match = Match.objects.get()
    assert (match.seating["handicaps"], match.words["listed"]) == ({}, [])
    assert not any(word in str(match.words).lower() for word in WORDS[2:])
    assert not match.seats.filter(score_against_bot__isnull=False)


def test_a_miss_from_above_the_grade_is_no_weakness_unless_the_teacher_chose_it(learner):
    ours, pupil = learner.school_class, learner.pupil

    def counted(slug, *items):
        """Plays a check that misses every item, and returns the items that reports count."""
        match = save_solo(draft_activity(learner, Activity(slug, items)))
        game, state, logged = (played := replay(match)).game, played.state, []
        assert game.view(state, Viewer("seat", 0)).status.key == f"check.short-{slug}"
        while state.phase != "over":
            button = {"ready": "ready", "play": "pass"}.get(state.phase)
            given = Play(state.since, 0, Press(state.cue, button)) if button else Tick(state.until)
            step = game.apply(state, given)
            state = step.state
            logged.append(Logged(len(logged) + 1, given, step.events, pupils=(pupil.pk,)))
        append(LogContext.of(match), logged, game.outcome(state))
        assert Attempt.objects.filter(seat__match=match).count() == len(items)
        return {each.item for each in Period(ours).attempts().filter(seat__match=match)}

    # Grade 2 learns the fives, and not yet the sevens.
    facts = ("3 + 4", "5 * 9", "7 * 8", "14 * 17")
    assert counted("fact-check", *facts) == {"3 + 4", "5 * 9"}
    ours.assignments.create(skills="times-7", first_day=learner.today(), last_day=learner.today())
    assert counted("fact-check", *facts) == {"3 + 4", "5 * 9", "7 * 8"}
    ours.spelling_lists.create(words=["necessary"], starts_on=learner.today())
    assert counted("word-check", "cat", "necessary", "immediately") == {"cat", "necessary"}


def test_word_line_is_not_offered_at_home(learner, clock):
    pin_level(learner.school_class, "spelling", "4", learner.pupil.pk)
    at_school, at_home = set(), set()
    for _day in range(4):
        clock.go(days=1)
        at_school.update(each.slug for each in free_games(learner))
        at_home.update(
            e.slug for e in free_games(Learner(learner.pupil, learner.school_class, True))
        )
    assert at_school - at_home == {"word-line"}
