"""The guide is in the school's language, and names each control as that school's screens do."""

import re
import shutil

import polib
import pytest
from bs4 import BeautifulSoup
from django.test import Client

from competitions.guide import files, translating
from competitions.guide.rendering import article, passages, render
from competitions.guide.searching import search
from competitions.guide.translating import Translator
from tests.languages.test_catalogues import BRITISH
from tests.tools import guide_messages
from tests.tools.guide_messages import english, faults, labels, missing, on_screen, spanish

IN_SPANISH = ("teachers", "office")
"""The readers whose pages must be whole in Spanish: "teachers" and "office"."""

PAGE = """# Lessons

## Get ready

Tap **Start a lesson**, or see [the games](games.md#line).

| Flag | Does |
|---|---|
| `--demo` | Adds a school |
"""
SPANISH = """
1 Lecciones
2 Prepárate
3 Toca **{label}** o mira [los juegos](games.md#line).
4 Opción
5 Efecto
6 Añade una escuela
"""


def test_the_spanish_is_whole_and_keeps_its_links_code_and_labels():
    """If this fails, see `tests.tools.guide_messages`."""
    done = spanish()
    found = {each: faults(each, done[each]) for each in english() if each in done}
    assert {passage: wrong for passage, wrong in found.items() if wrong} == {}
    assert [each for reader in IN_SPANISH for each in missing(reader)] == []
    path = guide_messages.CATALOGUE
    # Compared outside the assertion, or pytest would spend many minutes describing the difference.
    is_compiled = path.with_suffix(".mo").read_bytes() == polib.pofile(path).to_binary()
    assert is_compiled, "Run `python -m tests.tools.guide_messages tidy`"


@pytest.fixture
def small_guide(tmp_path, monkeypatch, settings):
    """One page and an empty catalogue, in place of the real ones. Gives the page's file."""
    shutil.copytree(translating.locale_folder() / "en_US", tmp_path / "en_US")
    catalogue = tmp_path / "es/LC_MESSAGES/guide.po"
    catalogue.parent.mkdir(parents=True)
    catalogue.write_text('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n')
    page = tmp_path / "teachers/lessons.md"
    page.parent.mkdir()
    page.write_text(PAGE)
    settings.DOCS_DIR = tmp_path
    monkeypatch.setattr(files, "PAGES", ("teachers/lessons",))
    monkeypatch.setattr(guide_messages, "CATALOGUE", catalogue)
    monkeypatch.setattr(translating, "locale_folder", lambda: tmp_path)
    return page


def translate(text=SPANISH):
    (label,) = on_screen("Start a lesson", "es")
    return guide_messages.load("\n".join(guide_messages.numbered_lines()), text.format(label=label))


@pytest.mark.parametrize("language", ["es", "es-mx"])
def test_a_translated_page_keeps_its_english_ids(small_guide, language):
    assert translate() == []
    assert missing() == {}
    made = render("teachers/lessons", PAGE, language)
    assert (made.title, made.partly_english) == ("Lecciones", False)
    assert '<h2 id="get-ready">Prepárate</h2>' in made.html
    assert "<td><code>--demo</code></td>\n<td>Añade una escuela</td>" in made.html


def test_an_edited_passage_is_shown_in_english_until_it_is_translated_again(small_guide):
    translate()
    edited = PAGE.replace("Adds a school", "Adds no school")
    small_guide.write_text(edited)
    made = render("teachers/lessons", edited, "es")
    assert made.partly_english
    assert '<td><span lang="en">Adds no school</span></td>' in made.html
    guide_messages.tidy()
    lines = ["# teachers/lessons.md", "1 Adds no school", "# before: Añade una escuela"]
    assert list(guide_messages.numbered_lines()) == lines
    translate("1 No añade ninguna escuela")
    guide_messages.tidy()
    assert list(spanish()) == sorted(passages(edited))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("#line", "#linea"), ("{label}", "Dale"), ("los juegos", "`juegos`"), ("mira", "**mira**")],
)
def test_a_translation_with_a_changed_link_label_or_code_is_refused(small_guide, right, wrong):
    (refusal,) = translate(SPANISH.replace(right, wrong))
    assert refusal.startswith("3: ")
    assert list(missing()) == ["Tap **Start a lesson**, or see [the games](games.md#line)."]


def test_american_leaves_code_and_addresses_alone():
    british = "Pupils practise: tick `pupil`, a [year group](pupils.md#practise) or a ticket."
    american = "Students practice: check `pupil`, a [grade](pupils.md#practise) or a ticket."
    assert Translator("en-us").translate(british) == american
    assert Translator("en-gb").translate(british) == british
    assert Translator("en-us").translate("In a **Knockout**") == "In an **Elimination**"


def test_the_american_guide_reads_as_the_american_screens_do():
    """If this fails, add the word or phrase to `competitions/guide/american.py`."""
    translator, british, unlike, checked = Translator("en-us"), [], [], 0
    for passage in english():
        american = translator.translate(passage)
        prose = re.sub(r"`[^`]*`|\]\([^)]*\)", "", american)
        british += re.findall(rf"{BRITISH}|recognis|favour|behaviour|centre|\btick(?!et)", prose)
        for ours, theirs in zip(labels(passage), labels(american), strict=True):
            wanted = on_screen(ours, "en_US")
            checked += bool(wanted)
            if wanted and theirs not in wanted:
                unlike.append((theirs, wanted))
    assert (british, unlike) == ([], [])
    assert checked > 100


def test_the_guide_follows_the_school_even_for_someone_who_is_signed_out(school):
    def title(language):
        school.language = language
        school.save()
        page = Client().get("/help/teachers/pupils/", headers={"Accept-Language": "en-GB"})
        return BeautifulSoup(page.text, "html.parser").title.text

    assert title("en-gb") == "Your pupils · Help · oyclass"
    assert title("en-us") == "Your students · Help · oyclass"
    assert title("es") == f"{article('teachers/pupils', 'es').title} · Ayuda · oyclass"


@pytest.mark.parametrize("plural", ["niveles", "LECCIONES", "habilidades", "suplentes"])
def test_a_search_for_a_spanish_plural_finds_the_singular(small_guide, plural):
    page = "# Lessons\n\nOne of each.\n"
    small_guide.write_text(page)
    assert translate("1 Uno\n2 Un nivel, una lección, una habilidad y un suplente.") == []
    assert len(search([render("teachers/lessons", page, "es")], plural)) == 1
