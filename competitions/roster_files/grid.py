"""One file or sheet, as rows of text."""

import re

import msgspec

from competitions.roster_files.text import Rows

_ENDING = re.compile(r"\.(csv|tsv|tab|txt|md|xls[xmb]?|ods)$", re.IGNORECASE)
_DEFAULT_NAME = re.compile(
    r"(sheet|worksheet|table|page|book|untitled( spreadsheet)?|export|data|report|tabelle|mappe|"
    r"feuille|feuil|classeur|hoja|libro|foglio|blad|ark|arkusz|planilha|folha|лист|工作表|シート|"
    r"(all[ _-]?)?(students?|pupils?|children|users|names|classes)|roster|(class|master) ?list|"
    r"list|all|every(one|body)|(whole )?school|master|todos( los alumnos)?|alumn(os|ado)|alle|"
    r"tous)[\s_-]*\(?\d*\)?",
    re.IGNORECASE,
)


class Grid(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    """The file's or sheet's name. Empty for pasted text."""
    rows: Rows
    """Empty for a file that was passed over, such as a picture in a zip."""
    workbook: str = ""
    """The file that a sheet is in."""
    folder: str = ""
    typed: bool = False
    """Whether it looks typed by hand: its commas have spaces after them, as in "Smith, Jo"."""
    merged: tuple[tuple[int, int, int], ...] = ()
    """The first row, the last row and the column of each cell that spans rows."""
    assumed: str = ""
    """The encoding that was assumed, if the file is not Unicode."""
    transfer: bool = False
    """Whether it came from a CTF, whose file name is a serial number and not a class."""

    @property
    def label(self) -> str:
        """What a person called it, which may be the name of a class."""
        if self.transfer:
            return ""
        names = (self.name, _ENDING.sub("", self.workbook))
        names = names if self.workbook else (_ENDING.sub("", self.name), "")
        return next((n.strip() for n in names if not _DEFAULT_NAME.fullmatch(n.strip())), "")
