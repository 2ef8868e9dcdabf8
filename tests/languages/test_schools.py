"""A school's language, dates and paper reach its pages, and no other school's."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import translation

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import open_lesson
from competitions.live import snapshot
from competitions.roster.models import Pupil, School
from tests.support.cup import Cup
from tests.support.office import client_for
from tests.support.record import attempt, record, spelled
from tests.support.routes import addresses
from tests.support.school import make_school, make_staff, pair_ids, put_on_tablets
from tests.support.tabs import Tab


def speak(school, language, **more):
    School.objects.filter(pk=school.pk).update(language=language, **more)


@pytest.mark.parametrize(
    ("language", "paper", "words"),
    [
        ("en-us", "letter", ["Grade 2", "8 students", "March 4, 2030"]),
        ("en-gb", "a4", ["Year 3", "8 pupils", "4 Mar 2030"]),
        ("es", "a4", ["8 alumnos", "4 de marzo de 2030"]),
        ("es-mx", "letter", ["8 alumnos", "4 de Marzo de 2030"]),
    ],
)
def test_words_dates_and_paper_are_the_schools(
    language, paper, words, school_class, teacher, clock
):
    clock.now = datetime(2030, 3, 4, 12, tzinfo=UTC)
    speak(teacher.school, language, paper=paper)
    client = client_for(teacher)
    paths = ("/", f"/classes/{school_class.pk}/seating-plan/")
    text = "".join(client.get(path, headers={"Accept-Language": "en"}).text for path in paths)
    for each in (*words, f'<html lang="{language}">', f"css/size-{paper}.css"):
        assert each in text


def test_a_stranger_gets_the_only_schools_language_or_else_their_own(school, client):
    def language():
        page = client.get("/join/", headers={"Accept-Language": "en-GB"}).text
        return re.search(r'<html lang="(.*?)"', page)[1]

    speak(school, "es")
    assert language() == "es"
    make_school("Other")
    assert language() == "en-gb"


def test_a_tablet_speaks_its_lessons_language_among_several_schools(school_class, teacher, client):
    make_school("Other")
    speak(teacher.school, "es")
    Pupil.objects.update(never_display=True, picture=0)
    lesson = open_lesson(school_class, teacher)
    client.cookies[TABLET_COOKIE] = put_on_tablets(lesson, pair_ids(school_class)[:1])[0][1]
    (script,) = re.findall(r'src="(/words.js[^"]*)"', client.get("/play/").text)
    words = client.get(script)
    assert '"Pass": "Paso"' in words.text
    assert client.get(script, headers={"If-None-Match": words["ETag"]}).status_code == 304
    assert "Paso" not in client.get("/words.js?language=../xx").text
    with translation.override("en-gb"):
        taken = snapshot.take(lesson.pk)
    assert ({c.name for c in taken.children.values()}, taken.spell_in) == ({"Cohete"}, "En inglés")


def test_every_page_is_in_spanish_and_machines_still_get_plain_numbers(school_class, teacher):
    record(school_class, pair_ids(school_class)[:3], (1, 2, 2), [attempt(0), spelled(1, "cake")])
    cup = Cup(make_staff(teacher.school, "coordinator"), [school_class])
    cup.do("open")
    cup.do("draw")
    administrator = make_staff(teacher.school, "administrator")
    paths = addresses(open_lesson(school_class, teacher), cup, administrator).values()
    client, results = client_for(administrator), f"/classes/{school_class.pk}/results.csv"
    in_english = client.get(results).getvalue()
    speak(teacher.school, "es")
    answers = {path: client.get(path) for path in paths}
    pages = {p: a.text for p, a in answers.items() if "text/html" in a["Content-Type"]}
    assert len(pages) > 80
    for path, page in pages.items():
        # English spellings, and a licence's own words, are marked as English.
        text = re.sub(r'(?s)<span lang="en">.*?</span>', " ", page)
        text = re.sub(r"(?s)<(textarea|code).*?</\1>|<option value=\"\w+/.*?</|<[^>]*>", " ", text)
        assert re.findall(r".{0,30}\b(?:the|and|of|with|is|not)\b.{0,30}", text) == [], path
        assert re.findall(r' (?:x|y|x1|y1|cx|cy|width|height)="[^"]*,', page) == [], path
    assert client.get(results).getvalue() == in_english


@pytest.mark.parametrize(
    ("old", "new", "said"), [("en-gb", "es", "Guardado."), ("es", "en-us", "Saved.")]
)
def test_the_message_after_a_change_of_language_is_in_the_new_one(school, old, new, said):
    speak(school, old)
    settings = Tab(client_for(make_staff(school, "administrator")), "/school/")
    save = settings.page.select_one("main .primary").text
    assert settings.press(save, {"language": new}).notices == said
