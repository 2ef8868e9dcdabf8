"""Which pages and pictures the guide has, and where they are."""

from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

READERS = {"teachers": _("For teachers"), "office": _("For the office and IT")}
PAGES = (
    "teachers/start",
    "teachers/pupils",
    "teachers/lessons",
    "teachers/games",
    "teachers/practice",
    "teachers/spelling",
    "teachers/competing",
    "teachers/progress",
    "office/school",
    "office/imports",
    "office/exports",
    "office/privacy",
    "office/backups",
    "office/limits",
    "office/server",
    "office/big-install",
)
"""In reading order. Each is a file under docs/, without its `.md`."""


def markdown_of(page: str) -> str:
    path: Path = settings.DOCS_DIR / f"{page}.md"
    return path.read_text("utf-8")


def pictures() -> dict[str, Path]:
    """By name. A request's text is only looked up here, and never made into a path."""
    return {path.stem: path for path in settings.DOCS_DIR.glob("pictures/*.png")}


def address_of(place: str) -> str:
    """`place` is a page, with or without a heading: `teachers/start#stop-for-the-day`."""
    page, mark, heading = place.partition("#")
    return reverse("help-page", args=page.split("/")) + mark + heading
