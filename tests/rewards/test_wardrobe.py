"""Spending stars on a character: who may, and that it happens once."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from threading import Barrier
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client

from competitions.demo.characters import dress_pupils
from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Device
from competitions.live import snapshot
from competitions.live.frames import Frames
from competitions.office.merging import merge
from competitions.pages.own import wardrobe as views
from competitions.privacy.copy import write_copy
from competitions.privacy.erasure import erase
from competitions.rewards.bank_models import PupilBank
from competitions.rewards.catalogue import THINGS
from competitions.rewards.looks import CHARACTERS, COLOURS, Look
from competitions.rewards.outfit_models import Outfit, Unlock
from competitions.rewards.outfits import look_of
from competitions.rewards.wardrobe import Wardrobe, dress, next_item
from competitions.roster.models import Pupil
from competitions.web.errors import Cannot
from competitions.web.tokens import hashed
from tests.support.office import pupils_of
from tests.support.own import browser_of, open_home
from tests.support.school import pair_ids, put_on_tablets, start
from tests.support.server import ROOT


def give(pupil, stars):
    PupilBank.objects.update_or_create(pupil=pupil, defaults={"stars": stars})


@pytest.fixture
def child(school_class):
    """She has 200 stars. A cap is 125, a bow 50, and a pencil and a moustache 100 each."""
    first = pupils_of(school_class)[0]
    give(first, 200)
    return first


@pytest.fixture
def post(child, school_class):
    browser = browser_of(child, school_class)
    return lambda **sent: browser.post(f"/me/outfit/?pupil={child.pk}", sent).json()


def test_every_thing_is_drawn_in_both_poses():
    drawn = {
        each.get("id") for each in ElementTree.parse(ROOT / "static/art/characters.svg").iter()
    }
    styles = (ROOT / "static/css/base.css").read_text()
    for thing in THINGS.values():
        look = Look("fox", "red").wearing({thing.slot: thing.key})
        assert {part for pose in ("rest", "cheer") for part, _ in look.layers(pose)} <= drawn
        assert f'[data-fur="{look.colour}"]' in styles
        assert Look.read(str(look)) == look
    assert [THINGS[key].price for key in CHARACTERS + COLOURS] == [0] * 17


def test_a_thing_is_paid_for_once_and_can_be_taken_off(post, child):
    for _again in range(2):
        reply = post(unlock="cap", hat="cap", character="cat", colour="blue")
        assert reply == {"look": "cat.blue.cap", "stars": 75, "unlocked": ["cap"]}
    assert post(hat="", clothes="scarf")["look"] == "cat.blue...scarf"
    assert post(hat="cap")["stars"] == 75


@pytest.mark.parametrize(
    "sent",
    [
        {"unlock": "crown", "hat": "crown"},
        {"hat": "cap"},
        {"unlock": "cap", "held": "cap"},
        {"unlock": "x" * 5000},
        {"character": ""},
        {"colour": "red.crown"},
    ],
)
def test_a_refusal_says_why_and_changes_nothing(post, child, sent):
    reply = post(**sent)
    assert reply["problem"]
    assert (reply["stars"], reply["look"]) == (200, str(Look.first(child.pk)))
    assert not Unlock.objects.exists()


def test_two_tablets_at_once_neither_pay_twice_nor_overspend(transactional_db, child):
    wanted = ["cap", "cap", "pencil", "moustache"]
    give(child, 190)
    together = Barrier(len(wanted))

    def unlock(key):
        together.wait()
        with suppress(Cannot):
            dress(child, {}, key)
        connection.close()

    with ThreadPoolExecutor(len(wanted)) as threads:
        list(threads.map(unlock, wanted))
    assert child.unlocks.count() == 1


def test_fewer_stars_take_nothing_back(post, child):
    post(unlock="cap", hat="cap")
    give(child, 100)
    assert post(hat="cap") | {"look": ""} == {"look": "", "stars": 0, "unlocked": ["cap"]}
    give(child, 130)
    assert Wardrobe.of(child).stars == 5


def test_the_next_thing_is_the_cheapest_that_is_left(child):
    dress(child, {}, "party")
    coming = next_item(child)
    assert (*coming[:3], coming.look.held) == ("Balloon", 25, 175, "balloon")
    Unlock.objects.bulk_create(
        Unlock(pupil=child, thing=k, price=0) for k in THINGS if k != "party"
    )
    assert next_item(child) is None


def test_only_the_childs_own_page_or_tablet_opens_it_and_only_with_rewards_on(
    child, school_class, teacher, signed_in
):
    lesson, other = open_lesson(school_class, teacher), pupils_of(school_class)[1]
    put_on_tablets(lesson, [[child.pk], [other.pk]])
    Device.objects.filter(pk=child.attendances.get().device_id).update(token_hash=hashed("ours"))
    tablet, own = Client(), browser_of(child, school_class)
    tablet.cookies[TABLET_COOKIE] = "ours"

    def statuses(client, path, pupil):
        address = f"{path}?pupil={pupil.pk}"
        return {client.get(address).status_code, client.post(address).status_code}

    ways = ((tablet, "/play/outfit/"), (own, "/me/outfit/"))
    for client, path in ways:
        assert statuses(client, path, child) == {200}
        assert statuses(client, path, other) == statuses(signed_in, path, child) == {404}
    assert "Dress up" in own.get("/me/").text
    school_class.rewards = False
    school_class.save()
    assert [statuses(client, path, child) for client, path in ways] == [{404}, {404}]
    assert "Dress up" not in own.get("/me/").text
    assert own.get("/me/wardrobe/").url == "/me/"


def test_a_home_that_saves_too_often_is_slowed(child, school_class, monkeypatch):
    monkeypatch.setattr(views, "MOST_SAVES_AT_HOME", 2)
    open_home(school_class.school, child)
    home = browser_of(child, school_class, at_home=True)
    replies = [home.post(f"/me/outfit/?pupil={child.pk}").status_code for _ in range(3)]
    assert replies == [200, 200, 429]


def test_a_never_display_childs_character_reaches_only_their_own_tablet(school_class, teacher):
    pairs = pair_ids(school_class)
    hidden, partner = (Pupil.objects.get(pk=pk) for pk in pairs[0])
    Outfit.objects.create(pupil=hidden, look="fox.red.crown")
    Pupil.objects.filter(pk=hidden.pk).update(never_display=True)
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pairs)
    start(lesson, "educator-bonus")
    frames = Frames(snapshot.read(lesson.pk))
    (side,) = (s for s in frames.projector["matches"][0]["sides"] if hidden.pk in s["pupils"])
    assert side["looks"] == (str(look_of(partner)),)
    told = [d for d in frames.lesson.tablets if "red.crown" in str(frames.tablet(d, None))]
    assert told == [hidden.attendances.get().device_id]
    assert "red.crown" not in str([frames.projector, frames.teacher])

    school_class.rewards = False
    school_class.save()
    frames = Frames(snapshot.read(lesson.pk))
    assert str(look_of(partner)) not in str([frames.projector, frames.tablet(told[0], None)])


def test_it_is_merged_copied_and_erased(child, school_class, administrator):
    twin = pupils_of(school_class)[1]
    give(twin, 180)
    dress(child, {}, "cap")
    dress(twin, {}, "cap")
    dress(twin, {"character": "panda", "hat": "bow"}, "bow")
    merge(child, twin, administrator)
    theirs = Wardrobe.of(child)
    assert (theirs.stars, theirs.unlocked) == (200 + 180 - 125 - 50, {"cap", "bow"})

    write_copy(out := BytesIO(), child)
    (name,) = (each for each in ZipFile(out).namelist() if each.endswith(".json"))
    copied = json.loads(ZipFile(out).read(name))["character"]
    assert (copied["look"]["character"], copied["look"]["hat"]) == ("panda", "bow")
    assert copied["unlocked"] == [{"thing": "cap", "price": 125}, {"thing": "bow", "price": 50}]

    erase(child, administrator)
    with pytest.raises(Cannot):
        dress(child, {"character": "cat"})
    assert not Unlock.objects.exists()
    assert not Outfit.objects.exists()


def test_the_demos_children_wear_only_what_they_could_pay_for(school_class, school):
    stars = dict(zip(pupils_of(school_class), (0, 70, 300, 900, 5000), strict=False))
    for pupil, count in stars.items():
        give(pupil, count)
    for _again in range(2):
        dress_pupils(school)
    for pupil, count in stars.items():
        worn = [THINGS[key] for key in look_of(pupil)[2:] if key]
        assert bool(worn) == bool(count)
        assert sum(each.price for each in worn) == count - Wardrobe.of(pupil).stars
