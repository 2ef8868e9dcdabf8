"""Stars, from a right answer to a hat, and through a restart."""

from playwright.sync_api import expect

from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.rewards.catalogue import THINGS
from competitions.rewards.totals import earned
from competitions.roster.models import Pupil
from tests.support.browser import answer, button, inspect, link
from tests.support.practising import begun, open_practice, play_to_the_end


def test_stars_from_a_lesson_and_a_practice_are_spent_and_outlast_a_restart(
    classroom, join, screens, server
):
    ours, (pair, rivals, *_others) = classroom.school_class, classroom.pairs
    child = Learner(Pupil.objects.get(pk=pair[0]), ours)
    page = join(pair)
    classroom.tablet(rivals)
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play()
    count = page.locator("oy-stars b")
    expect(count).to_have_text("0")
    price = THINGS["party"].price
    classroom.let_pass(3 * price)
    assert answer(page)
    expect(count).not_to_have_text("0")
    inspect(page, "stars-earned")
    in_lesson = int(count.inner_text())
    assert in_lesson >= price, "a star for each three seconds"

    classroom.teacher.must(classroom.teacher.control("end"))
    cards = page.locator(".own-results > li")
    expect(cards).to_have_count(2)
    expect(cards.locator(".figures")).to_have_text([f"✓ 1 right +{in_lesson}"] * 2)
    inspect(page, "stars-result")

    begun(child, Activity("fact-check", ("2 + 3", "4 + 4", "9 - 2")))
    own = open_practice(screens, server, child)
    play_to_the_end(own, server)
    expect(own.locator(".own-results .right")).to_have_text("✓ 3 right")
    total = in_lesson + int(own.locator(".own-results .earned").inner_text())
    assert total >= in_lesson + 3
    inspect(own, "stars-practice-result")
    link(own, "Back to my page")
    expect(own.locator(".own-stars")).to_have_text(f"{total} stars earned")
    inspect(own, "stars-own-page")
    link(own, "Dress up")
    button(own, "Hats").tap()
    button(own, "Party hat").tap()
    button(own, "Unlock").tap()
    expect(own.get_by_text("It’s yours!")).to_be_visible()

    server.kill()
    server.start()
    own.reload()
    purse = own.locator(".wardrobe-stars").first
    expect(purse).to_have_text(str(total - price))
    expect(own.locator(".wardrobe-mirror use[href$='#party']")).to_have_count(1)
    page.reload()
    expect(count).to_have_text(str(in_lesson))
    in_a_hat = cards.filter(has=page.locator(".who use[href$='#party']"))
    expect(in_a_hat).to_contain_text(f"{total} stars")
    assert earned(pair) == {pair[0]: total, pair[1]: in_lesson}

    ours.rewards = False
    ours.save()
    page.reload()
    classroom.staff_screen("teacher")
    expect(cards.locator(".figures")).to_have_text(["✓ 1 right"] * 2)
    expect(page.locator("oy-stars, .star")).to_have_count(0)
    inspect(page, "stars-off")
