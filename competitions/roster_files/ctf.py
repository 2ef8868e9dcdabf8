"""England's Common Transfer File, the XML in which one school sends pupils to another.

Each pupil's name, year and UPN are read. The file names no classes, and contacts are ignored.
"""

import re

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError
from django.utils.translation import gettext as _

from competitions.roster_files.grid import Grid
from competitions.roster_files.limits import DEEPEST_XML, MOST_XML_ELEMENTS
from competitions.roster_files.text import Rows, Unreadable, tidy

_ROOT = re.compile(r"<(\w+:)?CTfile[\s>]")
_ROOT_WITHIN = 5_000
_PUPIL = ["CTfile", "CTFpupilData", "Pupil"]
# Keyed by the full path below <Pupil>, since a pupil's contacts have Surname and Forename too.
_COLUMNS = {
    ("Forename",): "Forename",
    ("Surname",): "Surname",
    ("BasicDetails", "NCyearActual"): "NC Year",
    ("UPN",): "UPN",
}


def is_ctf(text: str) -> bool:
    start = text[:_ROOT_WITHIN]
    return start.lstrip().startswith("<") and bool(_ROOT.search(start))


def from_ctf(text: str, name: str, folder: str) -> Grid:
    """A row for each pupil, numbered from 1. Nothing else in the file is kept."""
    pupils = _Pupils()
    parser = DefusedXMLParser(target=pupils, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise Unreadable(
            _("This XML has a DOCTYPE, which a CTF never has. Export it again.")
        ) from None
    except ParseError as error:
        message = _("This CTF is damaged or cut short, at line %(line)s. Export it again.")
        raise Unreadable(message % {"line": error.position[0]}) from None
    if not pupils.rows:
        raise Unreadable(_("This CTF lists no pupils."))
    header = (0, list(_COLUMNS.values()))
    return Grid(name, [header, *pupils.rows], folder=folder, transfer=True)


class _Pupils:
    """Takes the parser's events as they come, so that no tree of the whole file is built."""

    def __init__(self) -> None:
        self.rows: Rows = []
        self._path: list[str] = []
        self._elements = 0
        self._texts: dict[tuple[str, ...], list[str]] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag.rpartition("}")[2])
        self._elements += 1
        if self._elements > MOST_XML_ELEMENTS:
            raise Unreadable(_("This XML has more than 1 million elements. Export fewer pupils."))
        if len(self._path) > DEEPEST_XML:
            raise Unreadable(_("This XML is nested more than 30 deep, which a CTF never is."))

    def data(self, text: str) -> None:
        below = tuple(self._path[len(_PUPIL) :])
        if below in _COLUMNS and self._path[: len(_PUPIL)] == _PUPIL:
            self._texts.setdefault(below, []).append(text)

    def end(self, tag: str) -> None:
        if self._path == _PUPIL:
            texts = ("".join(self._texts.pop(path, ())) for path in _COLUMNS)
            self.rows.append((len(self.rows) + 1, [" ".join(tidy(t).split()) for t in texts]))
        self._path.pop()

    def close(self) -> None:
        """The parser calls this at the end of the file."""
