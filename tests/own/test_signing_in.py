"""The cookie that names a child, and what ends it."""

import pytest
from django.core import signing

from competitions.office.merging import merge
from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE, Way, cookie_for, learner_for
from competitions.privacy.erasure import erase
from competitions.roster.models import School
from competitions.roster.moving import archive, join_class, take_out
from tests.support.own import give_link, open_home
from tests.support.school import make_class

ALL = {"card", "class", "home", "icon"}


@pytest.fixture
def working(school, school_class, child):
    """Makes a cookie for each way of signing in. Returns a function that says which still work."""
    open_home(school, child)
    give_link(school_class)
    made = {way: cookie_for(Learner(child, school_class, way == "home"), way) for way in Way}
    return lambda: {way.value for way, cookie in made.items() if learner_for(cookie)}


@pytest.mark.parametrize("at_home", [False, True])
def test_it_names_the_child_their_class_and_where_they_are(
    school, school_class, child, at_home, django_assert_num_queries
):
    open_home(school, child)
    cookie = cookie_for(Learner(child, school_class, at_home))
    with django_assert_num_queries(1):
        assert learner_for(cookie) == Learner(child, school_class, at_home)
    held = str(signing.Signer(salt=COOKIE).unsign_object(cookie))
    assert not any(secret in held for secret in (child.given, child.card, child.home_link))


def test_nothing_else_is_a_cookie(school_class, child, classmate):
    ours, theirs = (cookie_for(Learner(each, school_class)) for each in (child, classmate))
    spliced = f"{theirs.partition(':')[0]}:{ours.partition(':')[2]}"
    for text in ("", ":", "é:é", "x" * 5000, ours[:-1], spliced, signing.dumps([1])):
        assert learner_for(text) is None


@pytest.mark.parametrize(
    ("page", "button", "left"),
    [
        ("cards", "replace", {"home"}),
        ("home-links", "replace", {"card", "class", "icon"}),
        ("link", "make", {"card", "home", "icon"}),
        ("link", "end", {"card", "home", "icon"}),
    ],
)
def test_replacing_a_secret_ends_only_what_it_opened(
    working, signed_in, school_class, child, page, button, left
):
    assert working() == ALL
    signed_in.post(f"/classes/{school_class.pk}/{page}/", {button: child.pk})
    assert working() == left


@pytest.mark.parametrize("what", ["erased", "archived", "moved", "back", "merged", "merged into"])
def test_it_ends_with_the_childs_place(working, school_class, child, classmate, teacher, what):
    enrolment = child.enrolments.get()
    {
        "erased": lambda: erase(child, teacher),
        "archived": lambda: archive(child, teacher),
        "moved": lambda: join_class(child, make_class(teacher, 0, "Ash"), teacher, enrolment),
        "back": lambda: (take_out(enrolment), join_class(child, school_class, teacher)),
        "merged": lambda: merge(classmate, child, teacher),
        "merged into": lambda: merge(child, classmate, teacher),
    }[what]()
    assert working() == set()


def test_switching_home_off_ends_it_only_at_home(working):
    School.objects.update(home_practice=False)
    assert working() == {"card", "class", "icon"}


def test_it_lasts_two_hours_at_school_and_half_a_year_at_home(clock, working):
    clock.go(minutes=119)
    assert working() == ALL
    clock.go(minutes=1)
    assert working() == {"home"}
    clock.go(days=179)
    assert working() == {"home"}
    clock.go(days=1)
    assert working() == set()
