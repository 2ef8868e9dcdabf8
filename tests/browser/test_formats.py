"""Team formats, solo practice and the game picker, by tapping."""

import pytest
from playwright.sync_api import expect

from competitions.matches.models import Attempt, Match, Result, Seat
from competitions.roster.grouping import todays_pairs
from competitions.roster.models import Pupil
from tests.support.browser import PROJECTOR, UPRIGHT, button, inspect, open_game
from tests.support.child import Child


@pytest.fixture
def team(classroom, join):
    """One team's two tablets as browsers, against another team that never moves."""
    pairs = todays_pairs(classroom.school_class)
    ours = [
        ids for ids, pair in zip(classroom.pairs, pairs, strict=True) if pair.team == pairs[0].team
    ]
    for ids in classroom.pairs:
        if ids not in ours:
            classroom.tablet(ids)
    pages = [join(ours[0]), join(ours[1], UPRIGHT)]
    for page in pages:
        expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    return pages, ours


def take_a_fact(page, left):
    expect(page.locator(".pool button")).to_have_count(left)
    Child(page).number_panic()


def scored(page, points):
    expect(page.locator(".top-line .score")).to_contain_text(f"Score{points} point")


def named(pupil):
    return Pupil.objects.get(pk=pupil).given


def test_on_a_shared_tablet_the_turn_to_tap_rotates_and_any_tablet_may_play(classroom, team):
    (first, second), ((a, b), _) = team
    classroom.play("number-panic", sides="teams")
    expect(first.get_by_text(f"{named(a)} taps this time")).to_be_visible()
    take_a_fact(second, 90)
    expect(first.get_by_text(f"{named(b)} taps this time")).to_be_visible()
    take_a_fact(first, 87)
    scored(second, 2)


def test_in_a_relay_each_child_plays_in_turn(classroom, team):
    (first, second), ((a, b), (c, _)) = team
    classroom.play("number-panic", sides="teams", team_format="relay")
    for number, (plays, waits, pupil) in enumerate(
        [(first, second, a), (second, first, c), (first, second, b)]
    ):
        expect(waits.get_by_text(f"{named(pupil)} plays this one")).to_be_visible()
        expect(waits.locator(".pool button")).to_have_count(0)
        take_a_fact(plays, 90 - 3 * number)
        scored(waits, number + 1)


def test_a_captain_plays_a_suggestion_and_the_captaincy_moves_on(classroom, team):
    (first, second), (_, theirs) = team
    classroom.play("slap-match", sides="teams", team_format="captain", hand=12)
    # Rounds are numbered from 1, so the second child in line is the first captain.
    expect(first.get_by_text("Send your idea to")).to_contain_text(named(theirs[0]))
    expect(first.locator(".hand button")).to_have_count(12)
    assert Child(first).slap_match()
    idea = second.get_by_role("group", name="Suggestions").get_by_role("button")
    expect(idea).to_be_visible()
    scored(second, 0)
    inspect(second, "captain")
    inspect(first, "suggesting")
    idea.tap()
    expect(second.get_by_role("heading", name="You won the round!")).to_be_visible()
    helped = set(Attempt.objects.filter(hinted=True).values_list("pupil", flat=True))
    assert (helped, Attempt.objects.filter(correct=True).count()) == (set(theirs), 4)
    classroom.next()
    expect(second.get_by_text("Send your idea to")).to_be_visible()


def test_in_a_showcase_the_teacher_picks_the_player_and_the_team_helps(classroom, join, staff_page):
    (a, b), *others = classroom.pairs
    player, helper = join([a]), join([b], UPRIGHT)
    for pair in others:
        classroom.tablet(pair)
    teacher = staff_page(f"/lessons/{classroom.lesson.pk}/")
    projector = staff_page(f"/lessons/{classroom.lesson.pk}/projector/", PROJECTOR)
    expect(teacher.get_by_text("On a tablet (8)")).to_be_visible()
    form = open_game(teacher, "Panic")
    form.get_by_label("Play in").select_option("showcase")
    form.get_by_text("More options").tap()
    form.get_by_label("practice round").uncheck()
    button(form, "Start Panic").tap()
    # A pupil's id can equal a grade's value, so leave out the grade menu.
    choice = teacher.locator(f"select:not([name=grade]):has(option[value='{a}'])")
    for pupil in (b, a):
        choice.select_option(str(pupil))
        expect(projector.get_by_text(f"Team {named(pupil)}")).to_be_visible()
    button(teacher, "Next").tap()

    expect(projector.locator(".pool oy-card")).to_have_count(90)
    take_a_fact(helper, 90)
    player.get_by_role("group", name="Suggestions").get_by_role("button").tap()
    scored(helper, 1)
    expect(projector.locator(".pool oy-card")).to_have_count(87)
    for page, name in ((projector, "projector"), (teacher, "controls"), (player, "player")):
        inspect(page, f"showcase-{name}")
    assert (Match.objects.count(), Seat.objects.exclude(player=None).count()) == (1, 4)


def test_an_early_finisher_practises_until_the_class_is_called_back(classroom, join, staff_page):
    page = join(classroom.pairs[0])
    for pair in classroom.pairs[1:]:
        classroom.tablet(pair)
    teacher = staff_page(f"/lessons/{classroom.lesson.pk}/")
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    expect(button(page, "Practise")).to_be_hidden()
    matches = classroom.play("slap-match", table_size=2)
    ours = Match.objects.get(seats__sittings__pupil=classroom.pairs[0][0]).pk
    classroom.teacher.must(classroom.teacher.control("end", ours))

    child = Child(page)
    button(page, "Practise").tap()
    inspect(page, "practice-menu")
    child.tap("Line OY!")
    inspect(page, "practice-bots")
    child.tap("No bot")
    child.ready()
    expect(teacher.get_by_text("Practising (2)")).to_be_visible()
    for turn in range(1, 20):
        expect(page.locator(".top-line .round")).to_have_text(f"Round {turn}")
        expect(page.locator(".hand button")).to_have_count(6)
        if child.number_line():
            break
        child.tap("Swap a card", child.card(".hand", 0))
    expect(page.get_by_text("Yes!")).to_be_visible()
    inspect(page, "practice")

    classroom.teacher.must(classroom.teacher.control("end", (set(matches) - {ours}).pop()))
    expect(page.get_by_role("heading", name="Well played!")).to_be_visible()
    assert (Attempt.objects.filter(correct=True).count(), Result.objects.count()) == (2, 0)
    button(teacher, "Allow solo practice").tap()
    button(page, "Practise").tap()
    child.tap("Tots OY!", "Easy")
    child.ready()
    expect(page.locator(".rivals")).to_contain_text("Bot 1")
    child.tap("Stop")
    expect(button(page, "Practise")).to_be_visible()


def test_the_picker_narrows_the_games_and_carries_its_grade_to_the_form(classroom, staff_page):
    page = staff_page(f"/lessons/{classroom.lesson.pk}/")
    shown = page.locator("section > .games strong")
    expect(shown).to_have_count(21)
    inspect(page, "picker")
    page.get_by_label("Grade").select_option("K")
    expect(shown).to_have_count(12)
    page.get_by_label("Pace").select_option("fast")
    expect(shown).to_have_text(["Slap Match OY!", "Tots OY!", "Slapspell OY!", "A Quick OY!"])
    page.get_by_label("Length").select_option("5")
    expect(shown).to_have_text(["Tots OY!"])
    form = open_game(page, "Tots")
    expect(form.get_by_label("Highest card")).to_have_value("5")
    button(form, "Three or more apart").tap()
    expect(form.get_by_label("By at least")).to_have_value("3")
    expect(form.get_by_role("list", name="How to play")).to_contain_text("3 or more apart?")
