"""A roster sent to the API is planned like an uploaded one, and refused if it is ambiguous."""

import io
from zipfile import ZipFile

import pytest

from competitions.api import importing
from competitions.roster.models import Act, Enrolment, Pupil, SchoolClass
from competitions.saving.locks import SchoolBusy
from tests.support.api import refusal


def pupil(number, name="3B", **more):
    return {
        "given": f"Given{number:02}",
        "family": f"Family{number:02}",
        "classes": [name],
        "source_id": f"S{1000 + number}",
    } | more


def as_csv(pupils):
    lines = (",".join([e["source_id"], e["given"], e["family"], *e["classes"]]) for e in pupils)
    return "\n".join(["Student ID,First name,Last name,Class", *lines, ""])


def counts(response):
    assert response.status_code == 200, response.text
    return [response.json()[name] for name in ("created", "joined", "left", "changed")]


def stored():
    return [list(each.objects.order_by("pk").values()) for each in (Pupil, SchoolClass, Enrolment)]


SCHOOL = [pupil(n, "3B" if n < 12 else "4A") for n in range(24)]


def test_a_dry_run_changes_nothing_and_nor_does_the_same_roster_again(script, school):
    trial = script.send(SCHOOL, dry_run=True)
    assert (counts(trial), stored(), school.imports.count()) == ([24, 0, 0, 0], [[], [], []], 0)
    assert script.send(SCHOOL).json() == trial.json() | {"dry_run": False}
    assert dict(school.classes.values_list("name", "grade")) == {"3B": "3", "4A": "4"}
    once = stored()
    every = {"remove_missing": True, "rename": True, "leave_others": True}
    assert counts(script.send(SCHOOL, **every)) == [0, 0, 0, 0]
    assert counts(script.upload(as_csv(SCHOOL), **every)) == [0, 0, 0, 0]
    assert (stored(), school.imports.count()) == (once, 1)
    assert school.audit.filter(act=Act.TOKEN_IMPORTED).get().detail == f"#{script.token.pk}"


def test_a_nights_changes_are_made_and_can_be_undone(script, school, office):
    script.upload(as_csv(SCHOOL))

    def places():
        return {each["family"]: each["classes"] for each in script.items("pupils")}

    before = places()
    night = [pupil(1, "4A"), pupil(2, family="Married"), *SCHOOL[3:], pupil(30)]
    answer = script.send(night, remove_missing=True, rename=True)
    assert counts(answer) == [1, 1, 2, 1]
    assert [each["given"] for each in answer.json()["missing"]] == ["Given00"]
    changes = {"Family00": [], "Family01": ["4A"], "Married": ["3B"], "Family30": ["3B"]}
    assert places() | {"Family02": ["3B"]} == before | changes
    office.post(f"/school/import/{school.imports.latest('pk').pk}/undo/")
    assert places() == before


def test_a_files_ids_may_be_headed_as_the_api_names_them(script):
    script.upload("source_id,given,family,class\nS1,Ada,Quill,3B\n")
    assert [each["source_id"] for each in script.items("pupils")] == ["S1"]


def test_which_namesake_has_left_is_never_guessed(script):
    first, second = (pupil(n, given="Jo", family="Lee") for n in (1, 2))
    script.send([first, second, pupil(3)])
    before, no_id = stored(), [second | {"source_id": ""}, pupil(3)]
    assert refusal(script.send(no_id, remove_missing=True))[:2] == (409, "unclear_leaver")
    assert counts(script.send(no_id)) == [0, 0, 0, 0]
    assert stored() == before
    assert counts(script.send([second, pupil(3)], remove_missing=True)) == [0, 0, 1, 0]
    assert counts(script.send(no_id, remove_missing=True)) == [0, 0, 0, 0]


def test_an_empty_or_cut_off_roster_empties_nothing(script):
    script.send(SCHOOL)
    before, whole = stored(), as_csv(SCHOOL)
    assert refusal(script.send([], remove_missing=True))[:2] == (422, "invalid")
    for empty in ("", as_csv([])):
        assert refusal(script.upload(empty, remove_missing=True))[:2] == (422, "unreadable")
    too_many = (409, "too_many_leavers", "max_leavers")
    assert refusal(script.send(SCHOOL[:20], remove_missing=True)) == too_many
    assert refusal(script.send(SCHOOL[:20], remove_missing=True, dry_run=True)) == too_many
    assert refusal(script.upload(whole[:200], remove_missing=True)) == too_many
    assert refusal(script.send(SCHOOL[:20], remove_missing=True, max_leavers=3)) == too_many
    half = '--x\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n' + whole
    cut = script.client.post("/api/v1/roster/files", half, "multipart/form-data; boundary=x")
    assert refusal(cut)[:2] == (400, "malformed")
    assert counts(script.send(SCHOOL[:12], remove_missing=True)) == [0, 0, 0, 0]
    assert stored() == before
    assert counts(script.send(SCHOOL[:21], remove_missing=True, dry_run=True))[2] == 3
    assert counts(script.send(SCHOOL[:20], remove_missing=True, max_leavers=4))[2] == 4


def test_a_little_from_every_class_is_too_many_too(script):
    school = [pupil(n, f"Class {n % 12}") for n in range(48)]
    script.send(school)
    assert refusal(script.send(school[:37], remove_missing=True))[1] == "too_many_leavers"
    assert counts(script.send(school[:38], remove_missing=True))[2] == 10


def test_ids_and_names_that_disagree_wait_for_trust(script):
    script.send(SCHOOL)
    swapped = [pupil(0, source_id="S1001"), pupil(1, source_id="S1000"), *SCHOOL[2:]]
    answer = script.send(swapped)
    assert refusal(answer) == (409, "ids_and_names_disagree", "trust")
    assert "Given00 Family00" in answer.json()["detail"]
    assert counts(script.send(swapped, trust="names")) == [0, 0, 0, 2]
    assert Pupil.objects.get(source_id="S1001").given == "Given00"


YEARS = "First name,Last name,Class,Grade\nAda,Quill,A,2\nAl,Finch,A,5\n"
DISTRICT = "Student ID,First name,Last name,School SIS ID\nS11,Ada,Quill,n\nS12,Al,Finch,s\n"
OLD_FILE = "First name,Last name,Class\nZoë,Quill,Oak\n".encode("cp1252")


@pytest.mark.parametrize(
    ("file", "error", "answer", "listed"),
    [
        (YEARS, "unclear_class", {"split": "A"}, [["Ada", "2A"], ["Al", "5A"]]),
        (DISTRICT, "several_schools", {"org": "s"}, [["Al"]]),
        (OLD_FILE, "unclear_encoding", {"encoding": "cp1252"}, [["Zoë", "Oak"]]),
        (
            "Student ID,First name,Last name\nS11,Ada,Quill\nS11,Al,Finch\n",
            "unclear_columns",
            {"columns": ",given,family"},
            [["Ada"], ["Al"]],
        ),
    ],
)
def test_a_question_is_an_error_that_names_its_option(script, file, error, answer, listed):
    assert refusal(script.upload(file)) == (422, error, *answer)
    assert stored() == [[], [], []]
    for _again in range(2):
        counts(script.upload(file, **answer))
    assert [[each["given"], *each["classes"]] for each in script.items("pupils")] == listed


def test_the_schools_own_classes_answer_for_a_name_in_several_years(script, school):
    counts(script.upload(YEARS, mixed="A"))
    assert counts(script.upload(YEARS)) == [0, 0, 0, 0]
    assert refusal(script.upload(YEARS, split="B")) == (422, "invalid", "split")


def test_a_zip_and_a_class_for_those_with_none(script):
    with ZipFile(package := io.BytesIO(), "w") as writing:
        writing.writestr("pupils.csv", "First name,Last name\nAda,Quill\n")
    assert script.upload(package.getvalue(), "a.zip", dry_run=True).json()["classless"] == 1
    counts(script.upload(package.getvalue(), "a.zip", **{"class": " Oak "}))
    assert script.items("pupils")[0]["classes"] == ["Oak"]


def test_rows_are_taken_as_they_are_written(script):
    """The guesses made for a file, such as that ids of 1, 2, 3 are row numbers, are skipped."""
    rows = [pupil(n, "Art, Design", source_id=str(n)) for n in (1, 2, 3)]
    rows += [rows[0] | {"classes": ["Choir"], "grade": "K"}, {"given": " Zoe\u0308 "}]
    counts(script.send(rows))
    listed = script.items("pupils")
    assert [each["source_id"] for each in listed] == ["1", "2", "3", ""]
    assert (listed[0]["classes"], listed[3]["given"]) == (["Art, Design", "Choir"], "Zoë")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([pupil(1), pupil(2, given="123")], "pupils[1].given"),
        ([pupil(1, family="x" * 81)], "at most 80"),
        ([pupil(1, surname="Quill")], "pupils[0].surname"),
        ([pupil(1, family="\ud800")], "pupils[0].family"),
        ([pupil(1, classes=["3\x00B"])], "pupils[0].classes[0]"),
        ([pupil(1), pupil(2, source_id="S1001")], "pupils[0] and pupils[1]"),
        ([{"given": "Al", "classes": ["Oak"]}] * 301, "at most 300"),
        ([{"given": "Al"}] * 20_001, "at most 20000"),
    ],
)
def test_a_wrong_row_is_named_and_stops_the_rest(script, rows, words):
    answer = script.send(rows)
    assert (refusal(answer)[0], stored()) == (422, [[], [], []])
    assert words in answer.json()["detail"]


def test_a_dry_run_that_is_misspelt_or_misplaced_is_never_a_real_one(script):
    post, body = script.client.post, {"pupils": SCHOOL, "dry_run": True}
    assert refusal(script.send(SCHOOL, dryrun=True)) == (422, "invalid", "dry_run")
    assert refusal(post("/api/v1/roster", body, "application/json")) == (422, "invalid", "dry_run")
    form = {"files": io.BytesIO(as_csv(SCHOOL).encode()), "dry_run": "true"}
    assert refusal(post("/api/v1/roster/files", form))[0] == 422
    assert refusal(script.send(SCHOOL, dry_run=""))[0] == 422
    assert stored() == [[], [], []]


def test_it_takes_its_turn_with_other_changes(script, monkeypatch):
    def held_by_another(school_id):
        assert school_id == script.token.school_id
        raise SchoolBusy

    monkeypatch.setattr(importing, "school_lock", held_by_another)
    answer = script.send(SCHOOL)
    assert (refusal(answer)[:2], answer["Retry-After"]) == ((503, "busy"), "30")
