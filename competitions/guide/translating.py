"""Puts a passage of the guide (a paragraph, heading, list item or cell) into a school's language.

The English Markdown is the only source. A translation is found by its passage's exact English, in
the gettext domain `guide`, so a passage that has been edited shows in English until it is
translated again. `tests.tools.guide_messages` keeps the catalogue.
"""

import gettext
import re
from pathlib import Path

from django.apps import apps
from django.utils.translation import to_locale

from competitions.guide.american import in_american


def has_words(passage: str) -> bool:
    """A cell that holds only code or figures is the same in every language."""
    return bool(re.search(r"[^\W\d]", re.sub(r"`[^`]*`", "", passage)))


def locale_folder() -> Path:
    return Path(apps.get_app_config("oyclass").path, "locale")


def _catalogue(domain: str, language: str) -> gettext.NullTranslations:
    return gettext.translation(domain, locale_folder(), [to_locale(language)], fallback=True)


class _Missing(gettext.NullTranslations):
    """Without this, gettext gives back the English, which may also be the right translation."""

    def gettext(self, message: str) -> str:
        return ""


class Translator:
    def __init__(self, language: str) -> None:
        self._language = language
        self._guide = _catalogue("guide", language)
        self._guide.add_fallback(_Missing())
        self._screens = _catalogue("django", "en-us")
        self._screens.add_fallback(_catalogue("djangojs", "en-us"))

    def translate(self, passage: str) -> str | None:
        """Markdown in, Markdown out. None if there is no translation."""
        if self._language == "en-us":
            return in_american(passage, self._screens)
        if self._language.startswith("en") or not has_words(passage):
            return passage
        return self._guide.gettext(passage) or None
