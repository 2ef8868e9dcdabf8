"""Two tabs or two people, one after the other: nothing is overwritten unseen, and nothing lost."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from competitions.privacy.erasure import erase
from competitions.roster import grouping
from competitions.roster.models import Enrolment, Rollover, Staff
from competitions.saving.models import Receipt
from competitions.saving.receipts import drop_old_receipts
from competitions.tournaments.models import Tournament
from tests.support.cup import Cup, slot
from tests.support.office import client_for, pupils_of
from tests.support.school import make_class, make_staff, pair_ids
from tests.support.tabs import Tab

CONFLICT = "Someone else has just changed"
STALE = "Nothing was done, because this had just been changed"


@pytest.fixture
def two(administrator):
    """One page, open for two administrators."""
    people = administrator, make_staff(administrator.school, "administrator")
    return lambda path: [Tab(client_for(each), path) for each in people]


def test_comments_from_two_tabs_are_both_kept(two, school_class):
    ann, ben = pupils_of(school_class)[:2]
    first, second = two(f"/classes/{school_class.pk}/families/")
    first.press("Save the comments", {f"comment-{ann.pk}": "Quick.\r\nAnd kind."})
    second.press("Save the comments", {f"comment-{ben.pk}": "Careful."})
    saved = dict(school_class.comments.values_list("pupil", "text"))
    assert saved == {ann.pk: "Quick.\nAnd kind.", ben.pk: "Careful."}


def test_a_conflict_is_named_keeps_what_was_typed_and_yields_to_a_second_save(two, school_class):
    ann, ben = pupils_of(school_class)[:2]
    first, second = two(f"/classes/{school_class.pk}/families/")
    first.press("Save the comments", {f"comment-{ann.pk}": "<b>Mine</b>"})
    typed = {f"comment-{ann.pk}": "Yours", f"comment-{ben.pk}": "Careful."}
    refused = second.press("Save the comments", typed)
    assert f"{CONFLICT} “Your comment on {ann.name}” to: <b>Mine</b>" in refused.notices
    assert [refused.value(name) for name in typed] == [["Yours"], ["Careful."]]
    assert list(school_class.comments.values_list("text", flat=True)) == ["<b>Mine</b>"]
    refused.press("Save the comments")
    assert set(school_class.comments.values_list("text", flat=True)) == {"Yours", "Careful."}


def test_showing_another_period_saves_the_comments(two, school_class):
    ann = pupils_of(school_class)[0]
    page, _other = two(f"/classes/{school_class.pk}/families/")
    shown = page.press("Show", {f"comment-{ann.pk}": "Typed", "first": "2020-01-06"})
    assert shown.value("first") == ["2020-01-06"]
    assert shown.value(f"comment-{ann.pk}") == ["Typed"] == [school_class.comments.get().text]


def test_a_stale_pupil_page_leaves_a_new_privacy_setting_alone(two, school_class):
    ann = pupils_of(school_class)[0]
    first, second = two(f"/classes/{school_class.pk}/pupils/{ann.pk}/")
    first.press("Save", {"never_display": "on", "fixed_row": "1", "fixed_desk": "2"})
    second.press("Save", {"given": "Annie"})
    ann.refresh_from_db()
    assert (ann.given, ann.never_display, ann.enrolments.get().fixed_desk) == ("Annie", True, 2)


@pytest.mark.parametrize("gone", ["erased", "left"])
def test_saving_a_child_who_has_gone_shows_what_was_typed(two, school_class, administrator, gone):
    ann = pupils_of(school_class)[0]
    first, second = two(f"/classes/{school_class.pk}/pupils/{ann.pk}/")
    erase(ann, administrator) if gone == "erased" else first.press("Has left the class")
    late = second.press("Save", {"family": "Lovelace"})
    assert late.response.status_code == 404
    assert late.page.find(class_="typed").get_text(": ") == "Family name: Lovelace"
    ann.refresh_from_db()
    assert ann.family != "Lovelace"
    assert ann not in pupils_of(school_class)


def test_houses_and_team_names_take_only_what_changed(two, school, school_class):
    red = school.houses.create(name="Reds", mascot="fox", colour="red")
    ann, ben = pupils_of(school_class)[:2]
    team = grouping.current_teams(school_class)[0]
    first, second = two(f"/classes/{school_class.pk}/teams/")
    first.press("Save the houses", {f"house-{ann.pk}": red.pk})
    second.press("Save the houses", {f"house-{ben.pk}": red.pk})
    assert set(red.pupils.all()) == {ann, ben}
    first.press("Save the teams", {f"badge-{team.pk}-name": "Comets"})
    second.press("Save the teams", {f"badge-{team.pk}-colour": "pink"})
    team.refresh_from_db()
    assert (team.name, team.colour) == ("Comets", "pink")
    first.press("Draw teams")
    late = second.press("Save the teams", {f"badge-{team.pk}-name": "Stars"})
    assert "can no longer be changed here. You had put: Stars" in late.notices


def test_a_term_that_was_deleted_meanwhile_stays_deleted(two, school):
    school.language = "en-gb"
    school.save()
    first, second = two("/school/")
    first.press("Save", {"terms-0-DELETE": "on"})
    late = second.press("Save", {"name": "Vale School", "terms-0-name": "Autumn"})
    assert "You had put: Autumn" in late.notices
    assert late.value("name") == ["Vale School"]
    assert "Saved." in late.press("Save").notices
    school.refresh_from_db()
    assert (school.name, school.terms.count()) == ("Vale School", 0)


def test_a_stale_staff_page_does_not_give_a_role_back(two, school, school_class):
    demoted = make_staff(school, "administrator")
    first, second = two(f"/school/staff/{demoted.pk}/")
    first.press("Save", {"role": "teacher"})
    second.press("Save", {"classes": [school_class.pk]})
    demoted.refresh_from_db()
    assert (demoted.role, demoted.teachings.get().school_class) == ("teacher", school_class)


def test_a_plan_saved_after_the_year_began_changes_nothing(two, school, school_class):
    first, second = two("/school/year/")
    preview = first.press(first.buttons()[-1])
    preview.press("Start the new year")
    done = Rollover.objects.values().get()
    late = second.press(second.buttons()[-1], {f"class-{school_class.pk}-name": "Elm"})
    assert "had just been started" in late.notices
    assert "Undo" in late.page.get_text()
    assert done["done_at"]
    assert Rollover.objects.values().get() == done


def test_a_year_is_not_started_from_the_preview_of_an_older_plan(two, school_class):
    first, second = two("/school/year/")
    preview = first.press(first.buttons()[-1])
    second.press(second.buttons()[-1], {f"class-{school_class.pk}-name": "Elm"})
    again = preview.press("Start the new year")
    assert STALE in again.notices
    assert Rollover.objects.get().done_at is None
    again.press("Start the new year")
    assert school_class.school.classes.current().get().name == "Elm"


def test_of_two_opposite_results_only_the_first_is_called_saved(two, teacher, school_class):
    cup = Cup(teacher, [school_class])
    cup.do("draw")
    table = cup.table_of(1, 1)
    seeds = sorted(each.entrant.seed for each in table.placings.all())
    first, second = two(f"{cup.url}rounds/{table.round_id}/results/")
    assert "1 result is saved" in first.press("Save the results", cup.result(table, seeds)).notices
    late = second.press("Save the results", cup.result(table, seeds[::-1])).notices
    assert "had a result already" in late
    assert "You had put" in late
    assert "is saved" not in late
    assert table.placings.get(entrant__seed=1).place == 1


def test_a_correction_made_while_another_is_being_confirmed_is_a_conflict(
    two, teacher, school_class
):
    cup = Cup(teacher, [school_class])
    cup.do("draw")
    table = cup.table_of(1, 1)
    seeds = sorted(each.entrant.seed for each in table.placings.all())
    first, second = two(f"{cup.url}tables/{table.pk}/")
    asking = second.press("Save the result", cup.result(table, seeds[::-1]))
    first.press("Save the result", cup.result(table, seeds)).press("Yes, do it")
    refused = asking.press("Yes, do it")
    assert CONFLICT in refused.notices
    assert table.placings.get(entrant__seed=1).place == 1
    refused.press("Save the result").press("Yes, do it")
    assert table.placings.get(entrant__seed=1).place == 2


def test_two_people_editing_a_tournaments_rules_keep_both_changes(two, teacher, school_class):
    cup = Cup(teacher, [school_class])
    first, second = two(f"{cup.url}rules/")
    first.press("Save", {"format": "knockout"})
    second.press("Save", {"name": "Summer Cup"})
    assert (cup.row.format, cup.row.name) == ("knockout", "Summer Cup")


def test_a_round_that_is_postponed_twice_moves_one_week(two, teacher, school_class):
    tomorrow = school_class.school.today() + timedelta(days=1)
    cup = Cup(teacher, [school_class], **slot(tomorrow, weekly="on"))
    was = cup.round.starts_at
    first, second = two(f"{cup.url}schedule/")
    first.press("Postpone")
    first.press("Postpone")
    assert STALE in second.press("Postpone").notices
    assert cup.round.starts_at - was == timedelta(days=7)


def test_two_moves_leave_a_child_in_one_class(two, teacher, school_class):
    ash, elm = (make_class(teacher, 0, name) for name in ("Ash", "Elm"))
    ann = pupils_of(school_class)[0]
    first, second = two(f"/classes/{school_class.pk}/pupils/{ann.pk}/")
    first.press("Move", {"move": ash.pk})
    assert "out of date" in second.press("Move", {"move": elm.pk}).page.h1.get_text()
    assert Enrolment.objects.get(pupil=ann, left_on=None).school_class == ash


def test_the_same_swap_by_two_people_is_not_undone(two, school_class):
    (ann, ben), (cai, dee), *_rest = pair_ids(school_class)
    first, second = two(f"/classes/{school_class.pk}/")
    first.press("Swap", {"pupil": [ann, cai]})
    assert STALE in second.press("Swap", {"pupil": [ann, cai]}).notices
    assert [set(each) for each in pair_ids(school_class)[:2]] == [{cai, ben}, {ann, dee}]


def test_a_room_is_not_redrawn_from_an_old_page(two, school_class):
    first, second = two(f"/classes/{school_class.pk}/")
    first.press("Add a row")
    school_class.refresh_from_db()
    rows = school_class.rows
    assert STALE in second.press("+").notices
    school_class.refresh_from_db()
    assert school_class.rows == rows


def test_a_double_submit_makes_one_of_each(two, school, teacher, school_class):
    day = school.today() + timedelta(days=1)
    cup = Cup(teacher, [school_class])
    holiday = {"name": "Break", "first_day": day, "last_day": day}
    passes = Staff.objects.filter(role="supply")
    cases = [
        ("/tournaments/new/", -1, {"name": "Other Cup"}, Tournament.objects.exclude(pk=cup.pk)),
        (f"{cup.url}schedule/", "Add the slot", slot(day), cup.row.slots),
        ("/calendar/", "add=", holiday, school.holidays),
        ("/school/houses/", "Add a house", {}, school.houses),
        (f"/classes/{school_class.pk}/adults/", "pass=", {"name": "Mx Cover"}, passes),
    ]
    for path, button, typed, made in cases:
        page, other = two(path)
        pressed = page.buttons()[button] if button == -1 else button
        once_, twice = page.press(pressed, typed), page.press(pressed, typed)
        assert made.count() == 1, path
        assert (once_.path, once_.value("link")) == (twice.path, twice.value("link"))
        if button in ("Add the slot", "add="):
            other.press(button, typed)
            assert made.count() == 1, path
    assert once_.page.find(id="link").get_text() == twice.page.find(id="link").get_text()


def test_deleting_twice_is_no_error(two, teacher, school_class):
    cup, empty = Cup(teacher, [school_class]), make_class(teacher, 2, "Ash")
    for path in (f"{cup.url}rules/", f"/classes/{empty.pk}/pupils/"):
        first, second = two(path)
        for _twice in range(2):
            assert "has been deleted" in first.press("Yes, delete it").notices
        assert "out of date" in second.press("Yes, delete it").page.h1.get_text()


def test_a_receipt_names_nobody_and_lasts_a_day(two, school_class, clock):
    ann = pupils_of(school_class)[0]
    page, _other = two(f"/classes/{school_class.pk}/pupils/{ann.pk}/")
    assert ann.name in page.press("Has left the class").notices
    assert ann.given not in str(Receipt.objects.values().get())
    for hours, left in ((23, 1), (2, 0)):
        Receipt.objects.update(at=Receipt.objects.get().at - timedelta(hours=hours))
        drop_old_receipts()
        assert Receipt.objects.count() == left


def test_a_reply_is_repeated_only_to_its_own_person(signed_in, school_class):
    """The reply in this test holds a link that lets a supply teacher in."""
    form = {"pass": "", "name": "Mr Cover", "last_day": school_class.school.today()}
    path, form = f"/classes/{school_class.pk}/adults/", form | {"form-key": "one page"}
    (link,) = set(re.findall(r"/pass/[\w-]+/", signed_in.post(path, form).text))
    assert link in signed_in.post(path, form).text
    outsider = client_for(make_staff(school_class.school))
    assert outsider.post(path, form).status_code == 404


def test_going_back_and_choosing_another_file_is_no_repeat(office):
    for width in (20, 30):
        Image.new("RGB", (width, 10), "navy").save(picture := BytesIO(), "PNG")
        upload = SimpleUploadedFile("logo.png", picture.getvalue())
        office.post("/school/logo/", {"picture": upload, "form-key": "one page"})
        assert Image.open(BytesIO(office.get("/logo.png").content)).width == width


def test_a_damaged_guard_is_refused(office, school_class):
    sent = {"name": "Elm", "grade": "2", "form-shown": "{"}
    assert office.post(f"/classes/{school_class.pk}/pupils/", sent).status_code == 400
