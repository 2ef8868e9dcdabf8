"""The translations are whole, compiled, and safe to fill in."""

import gettext
import re
import shutil
from functools import cache

import polib
import pytest
from django.conf import settings

from competitions.roster.models import School
from tests.support.needs import need
from tests.support.server import ROOT
from tests.tools.messages import LOCALE, SOURCES, WHOLE, catalogue, extract

BRITISH = r"(?i)pupil(?!s\.txt)|colour|practis(e|ing)|organis|supply teacher|\bmaths\b"
AMERICAN = r"(?i)\bgrades?\b|kindergarten"
CATALOGUES = [(folder.name, domain) for folder in sorted(LOCALE.iterdir()) for domain in SOURCES]


@cache
def source(domain):
    need(shutil.which("xgettext"), "reading the source's strings needs GNU gettext")
    return extract(domain)


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def by_key(entries):
    return {(each.msgctxt, each.msgid, each.msgid_plural): each for each in entries}


def test_the_catalogues_keep_up_with_the_source():
    """If this fails, run tests.tools.messages, and translate what it lists."""
    for locale, domain in CATALOGUES:
        wanted = by_key(source(domain))
        ours = by_key(polib.pofile(catalogue(locale, domain)).translated_entries())
        assert not ours.keys() - wanted.keys()
        assert locale not in WHOLE or not wanted.keys() - ours.keys()
        if foreign := {"en_US": BRITISH, "en_GB": AMERICAN}.get(locale):
            shown = (wordings(ours[key]) if key in ours else key[1:] for key in wanted)
            plain = (re.sub(r"%\(\w+\)s", "", text) for texts in shown for text in texts)
            assert [t for t in plain if re.search(foreign, t) and "Common Core" not in t] == []

    # xgettext reads modern JavaScript only in part.
    found = {each.msgid for each in source("djangojs")}
    scripts = "".join(path.read_text() for path in (ROOT / "static/js").rglob("*.js"))
    assert set(re.findall(r'\bn?gettext\(\s*"([^"]+)"', scripts)) <= found


@pytest.mark.parametrize(("locale", "domain"), CATALOGUES)
def test_a_translation_is_compiled_and_keeps_its_placeholders_and_tags(locale, domain):
    path = catalogue(locale, domain)
    entries = polib.pofile(path)
    up_to_date = path.with_suffix(".mo").read_bytes() == entries.to_binary()
    assert up_to_date, "run tests.tools.messages"
    with path.with_suffix(".mo").open("rb") as compiled:
        assert gettext.GNUTranslations(compiled).info()["language"] == locale

    def marks(text):
        return sorted(re.findall(r"%\(\w+\)[\w.]*?[sdf]|%%|<[^>]*>", text))

    for entry in entries:
        originals = [entry.msgid, entry.msgid_plural]
        for original, wording in zip(originals, wordings(entry), strict=False):
            assert marks(wording) == marks(original), original
            # Templates do not escape translations, so an extra quote could break an HTML attribute.
            assert wording.count('"') == original.count('"'), original


def test_django_knows_every_language_that_a_school_can_choose():
    assert set(School.Language.values) <= dict(settings.LANGUAGES).keys()
