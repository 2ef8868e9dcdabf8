"""A pass, an invitation or a reset link lasts no longer than its maker's right to make it."""

import pytest
from django.test import Client

from competitions.roster.models import Invitation, Staff
from competitions.staff.links import invite, make_pass, reset_path
from competitions.tasks import tidy
from tests.support.office import client_for
from tests.support.school import make_class, make_staff


def works(link):
    return Client().get(link).status_code == 200


def pass_for(ours, by, name="Mr Cover"):
    return make_pass(ours, name, ours.school.today(), by)[1]


@pytest.mark.parametrize("how", ["closed", "unticked", "taken off"])
def test_a_pass_ends_when_its_maker_loses_the_class(
    office, administrator, teacher, school_class, how
):
    theirs, anothers = pass_for(school_class, teacher), pass_for(school_class, administrator, "Jo")
    (cover := Client()).post(theirs)
    assert cover.get(f"/classes/{school_class.pk}/").status_code == 200
    address, form = {
        "closed": (f"/school/staff/{teacher.pk}/", {"close": ""}),
        "unticked": (f"/school/staff/{teacher.pk}/", {"role": "teacher"}),
        "taken off": (f"/classes/{school_class.pk}/adults/", {"remove": teacher.pk}),
    }[how]
    assert "have ended: Mr Cover." in office.post(address, form, follow=True).text
    assert (works(theirs), works(anothers)) == (False, True)
    assert cover.get(f"/classes/{school_class.pk}/").status_code == 302


def test_reopening_the_account_does_not_revive_the_pass(office, teacher, school_class):
    link = pass_for(school_class, teacher)
    for change in ("close", "open"):
        office.post(f"/school/staff/{teacher.pk}/", {change: ""})
    assert not works(link)


def test_losing_one_class_leaves_the_pass_for_another(office, teacher, school_class):
    kept = make_class(teacher, 2, "Elm")
    links = [pass_for(each, teacher) for each in (school_class, kept)]
    office.post(f"/school/staff/{teacher.pk}/", {"role": "coordinator", "classes": [kept.pk]})
    assert list(map(works, links)) == [False, True]


@pytest.mark.parametrize("change", [{"close": ""}, {"role": "teacher"}])
def test_an_administrators_links_end_with_their_role(
    office, administrator, teacher, school_class, change
):
    school = teacher.school
    deputy = make_staff(school, "administrator")
    reset = client_for(deputy).post(f"/school/staff/{teacher.pk}/", {"reset": ""}).context["link"]
    theirs = [reset, pass_for(school_class, deputy), invite(Invitation(school=school), deputy)]
    others = [invite(Invitation(school=school), by) for by in (administrator, school)]
    assert all(map(works, theirs))
    office.post(f"/school/staff/{deputy.pk}/", change)
    others.append(office.post(f"/school/staff/{teacher.pk}/", {"reset": ""}).context["link"])
    assert list(map(works, theirs + others)) == [False] * 3 + [True] * 3


def test_a_pass_that_outlived_its_maker_in_version_1_is_ended(teacher, school_class):
    link = pass_for(school_class, teacher)
    tidy()
    assert works(link)
    Staff.objects.filter(pk=teacher.pk).update(is_active=False)
    tidy()
    assert not works(link)


def test_a_pass_cannot_be_turned_into_a_password(teacher, school_class):
    cover, _link = make_pass(school_class, "Cover", teacher.school.today(), teacher)
    assert [Client().get(reset_path(each)).status_code for each in (teacher, cover)] == [200, 404]
