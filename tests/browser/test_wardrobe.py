"""Dressing a character, on a lesson's tablet and then on a phone."""

from playwright.sync_api import expect

from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.rewards.bank_models import PupilBank
from competitions.rewards.catalogue import THINGS
from competitions.rewards.outfits import look_of
from competitions.roster.models import Pupil
from tests.support.browser import PHONE, button, inspect, link, press

PARTS = "all => all.map((use) => [use.getAttribute('href'), use.getAttribute('transform')])"


def choose(page, *names):
    for name in names:
        page.locator(".wardrobe").get_by_role("button", name=name).first.tap()


def purse(page):
    return expect(page.locator(".wardrobe header .wardrobe-stars"))


def test_a_child_dresses_until_the_game_starts_and_goes_on_from_their_page(
    classroom, join, screens, school_class
):
    child = Pupil.objects.get(pk=classroom.pairs[0][0])
    PupilBank.objects.create(pupil=child, stars=THINGS["cap"].price + THINGS["balloon"].price)
    tablet = join(classroom.pairs[0])
    classroom.tablet(classroom.pairs[1])
    expect(button(tablet, "Dress up")).to_have_count(2)
    inspect(tablet, "wardrobe-waiting")
    button(tablet, f"Dress up {child.given}").tap()
    choose(tablet, "Dragon", "Colours", "Green", "Hats", "Pirate hat")
    expect(tablet.locator(".saving")).to_contain_text("more stars")
    expect(button(tablet, "Unlock")).to_have_count(0)
    inspect(tablet, "wardrobe-saving")
    choose(tablet, "Cap")
    assert not child.unlocks.exists()
    button(tablet, "Unlock").dblclick()
    purse(tablet).to_have_text(str(THINGS["balloon"].price))

    # What she had just put on is kept, and what she was only trying is not.
    choose(tablet, "Clothes", "Scarf")
    inspect(tablet, "wardrobe-clothes")
    choose(tablet, "Things to hold", "Balloon")
    with tablet.expect_response(lambda reply: "done=1" in (reply.request.post_data or "")):
        classroom.start("slap-match")
    expect(tablet.locator("oy-wardrobe")).to_have_count(0)
    expect(tablet.locator(".top-line use[href$='#cap']")).to_have_count(1)
    assert str(look_of(child)) == "dragon.green.cap..scarf"

    url = classroom.server.url
    cookie = {"name": COOKIE, "value": cookie_for(Learner(child, school_class, False)), "url": url}
    phone = screens.open(PHONE, [cookie])
    phone.goto(f"{url}/me/")
    link(phone, "Dress up")
    choose(phone, "Things to hold", "Balloon")
    phone.context.set_offline(True)
    choose(phone, "Unlock")
    expect(phone.locator(".problem")).to_contain_text("No connection")
    phone.context.set_offline(False)
    choose(phone, "Unlock")
    purse(phone).to_have_text("0")
    inspect(phone, "wardrobe-phone")
    choose(phone, "Faces", "Glasses")
    by_script = phone.locator(".figure use").evaluate_all(PARTS)
    assert phone.locator(".figure use[href$='#dragon']").bounding_box()["width"] > 50
    press(phone, "Done")
    assert str(look_of(child)) == "dragon.green.cap.glasses.scarf.balloon"
    assert phone.locator(".own-dress use").evaluate_all(PARTS) == by_script
    inspect(phone, "wardrobe-own-page")
