"""Cutting one line into its columns and its numbered entries."""

import re
from collections.abc import Iterator

from competitions.words.layout import cues, word_columns
from competitions.words.layout.clauses import pieces_in
from competitions.words.layout.pieces import Known, Piece, doubt_all, taken

_PLAIN_LETTERS = str.maketrans(
    {"‐": "-", "‑": "-", "\xad": "", "，": ", ", "、": ", ", "：": ":"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("’ʼ´`", "'")
    | dict.fromkeys("\xa0\u2002\u2003\u2009\u202f\u3000", " ")
)
_CURL_INSIDE = re.compile(r"(?<=\w)‘(?=\w)")
_ONE_WORD = re.compile(r"(\d{1,6}[.)]? ?)?([^\W\d_]+)(?:[ \t,;]+[\d.]+)?")
_HYPHEN_FIRST = re.compile(rf"[-–]({cues.WORD.pattern})")
_COUNT_LAST = re.compile(rf"(?![A-Z][a-z]+ \d{{1,2}}$)({cues.WORD.pattern})[ \t]+[\d.,]+")
_NUMBER_THEN_WORD = re.compile(r"(\d{1,3}) +([^\W\d_]+)")
_COMMENT = re.compile(r"#+(?:\s|[^\W\d])|\"?sep=")
_ENDINGS = re.compile(r"\b([^\W\d]{2,20})( ?)\(([-–]?[a-z]{1,6}(?:[,/] ?[-–]?[a-z]{1,6}){0,3})\)")
_BEGINNING = re.compile(r"(?<!\S)\(([a-z]{2,5})\)([a-z]{2,20})")
_PART_OF_SPEECH = re.compile(
    r" \((?:n|v|adj|adv|noun|verb|adjective|adverb)\.?\)(?: [-–:])? (?=[^\W\d]+ [^\W\d])"
)
_NOTE = re.compile(
    r"\((?!\d+\))[^()]{2,200}\)|\[[^\[\]]{2,200}\]|\b\w{1,20}(?: ?\+ ?[\w-]{1,20}){1,3} ?(?:=|→|->)"
)
"""Anything in brackets, and the first half of "sit + ing = sitting"."""
# Word's own bullets are pasted as private characters, or as the letter o.
_BULLET = r"[•◦▪▫●○■□☐☑✓✔·►▶➢➤❖◆★☆⭐§\uf000-\uf8ff]|^(?:[-–—>+](?= )|o(?=\t|  )|\*(?!\*)|\[.?\])"
_NUMBER = r"(?<!\S)(?:\(?#?\d{1,6} ?[.)]\)?(?!\d)|#\d{1,3}\b|\(?[a-zA-Z]\)(?=\s))"
_RUN_ON_NUMBER = r"(?<=[a-z]{2})\d{1,3}\.(?= +[a-z])"
_FIRST_NUMBER = r"^(?:\d{1,6}(?: ?[-–:](?= ?[^\W\d])|(?=\t))|(?:[a-zA-Z]|[ivx]{2,4})\.(?=\s))"
_MARK = re.compile(f"{_BULLET}|{_NUMBER}|{_RUN_ON_NUMBER}|{_FIRST_NUMBER}")
_BARE_NUMBER = re.compile(r"(?<!\S)(\d{1,3})(?= +[^\W\d])")
_BARELY_NUMBERED = re.compile(r"(?:\d{1,3} +[^\W\d][\w'-]*(?:\s+|$))+")
_COUNTED = re.compile(rf"(?i)(?:{cues.COUNTED}|{cues.DATE})")
_COUNTED_OPENING = re.compile(rf"(?i)^({cues.COUNTED})\.(?= )")
_BLANK = re.compile(r"_{2,}|\.{3,}|…+")
_RULED = re.compile(rf"{_BLANK.pattern}|-{{3,}}|={{2,}}|[→⇒|]|->")


def plain_line(line: str) -> str:
    """Without the special spaces, apostrophes and joined letters of Word and PDFs."""
    if not line.isascii():
        line = _CURL_INSIDE.sub("'", line.translate(_PLAIN_LETTERS))
    return line.strip(" ")


def without_trimmings(lines: word_columns.Lines, known: Known) -> word_columns.Lines:
    """Drops a hyphen before each word, or a count after it, where most lines have one.

    On a line or two, "-less" is an ending and "day 4" is a heading.
    """
    for trimmed in (_HYPHEN_FIRST, _COUNT_LAST):
        found = {number: match[1] for number, line in lines if (match := trimmed.fullmatch(line))}
        words = {word for word in found.values() if known(word.lower())}
        if len(words) > max(2, len(lines) / 2):
            lines = [(number, found.get(number, line)) for number, line in lines]
    return _with_numbered_months(lines)


def _with_numbered_months(lines: word_columns.Lines) -> word_columns.Lines:
    """Between "1 day" and "3 play", "2 may" is a word with its number, and no date."""
    entries = {n: match for n, line in lines if (match := _NUMBER_THEN_WORD.fullmatch(line))}
    numbers = [int(each[1]) for each in entries.values()]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [(n, entries[n].expand(r"\1. \2") if n in entries else line) for n, line in lines]


def pieces_of(number: int, line: str, known: Known) -> list[Piece]:
    # Most of a long list is one word to a line, perhaps with its number or its frequency.
    line = line.strip()
    simple = _ONE_WORD.fullmatch(line)
    if simple and (line.isalpha() or (line.islower() and not _COUNTED.fullmatch(line))):
        return [Piece(number, simple[2], marked=bool(simple[1]))]
    whole = [Piece(number, line, "heading")]
    if _COMMENT.match(line):
        return whole

    text = _PART_OF_SPEECH.sub(" - ", _with_endings(line, known)) if "(" in line else line
    notes = [Piece(number, each, "heading") for each in _NOTE.findall(text)]
    cells = list(_cells(_NOTE.sub(" ", text).strip()))
    pieces = [each for cell, marked in cells for each in pieces_in(number, cell, marked)]
    for each in pieces:
        each.parted |= len(cells) > 1
    _mark_more_heading(pieces, has_blanks=bool(_BLANK.search(line)))
    doubts = [each.doubt for each in pieces + notes]
    if doubts != ["sound"] and set(doubts) <= {"heading", "sound"}:
        return whole if cues.WORD.search(line) else []
    return pieces + notes


def _with_endings(line: str, known: Known) -> str:
    """England's statutory lists write words as accident(ally), or as equip (-ped, -ment)."""

    def spelled_out(match: re.Match[str]) -> str:
        stem, space, endings = match.groups()
        words = [stem + each.strip(" -–") for each in re.split("[,/]", endings)]
        # After a space, it may be a note instead: "sow (n)", "bear (animal)".
        if space and (endings in ("n", "v") or not all(known(each.lower()) for each in words)):
            return match[0]
        return "/".join([stem, *words])

    return _BEGINNING.sub(r"\2/\1\2", _ENDINGS.sub(spelled_out, line))


def _cells(line: str) -> Iterator[tuple[str, bool]]:
    """The columns of a line, and whether each has a number or a bullet."""
    if delimiter := _csv_delimiter(line):
        line = "\t".join(word_columns.row(line, delimiter))
    if _BARELY_NUMBERED.fullmatch(line) and not _COUNTED.fullmatch(line):
        line = _BARE_NUMBER.sub(r"\1.", line)
    # In "Week 5. Silent letters", the 5 numbers no entry.
    line = _COUNTED_OPENING.sub(r"\1:", line)
    marked = False
    for cell in _RULED.sub("\t", _MARK.sub("\t\0", line)).split("\t"):
        marked |= cell.startswith("\0")
        if cues.WORD.search(cell):
            yield cell.replace("*", "").strip("\0 _"), marked
            marked = False


def _csv_delimiter(line: str) -> str | None:
    """A spreadsheet quotes its cells, or puts no space after its commas."""
    delimiter = max(",;", key=line.count)
    if delimiter not in line or "\t" in line or ":" in line or len(line) > word_columns.LONGEST_ROW:
        return None
    quoted = f'{delimiter}"' in line or f'"{delimiter}' in line
    return delimiter if quoted or f"{delimiter} " not in line else None


def _mark_more_heading(pieces: list[Piece], has_blanks: bool) -> None:
    """Beside a heading, a capitalised word or two is more of it. "Name ____" is one too."""
    words = [each for each in taken(pieces) if not (each.marked or each.offered)]
    beside_heading = bool(pieces) and pieces[0].doubt == "heading" and len(words) < 3
    to_fill_in = has_blanks and any(cues.is_about_the_list(each.text) for each in words)
    if cues.is_routine(" ".join(each.text for each in words)):
        doubt_all(words, "heading")
    elif beside_heading or to_fill_in:
        doubt_all((each for each in words if each.could_be_a_title), "heading")
