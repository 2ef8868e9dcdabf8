"""Reading a list of words as people type one: numbered, with commas, in columns, headed."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from competitions.roster_files.text import Decoded, Unreadable, decode, tidy
from competitions.words.layout import cues, word_columns
from competitions.words.layout.lines import pieces_of, plain_line, without_trimmings
from competitions.words.layout.pieces import Doubt, Piece
from competitions.words.layout.sentences import sentences_in
from competitions.words.layout.shape import judged
from games.inputs import MOST_LETTERS
from games.words.dictionary import MARKS, Dictionary, english, plain

LARGEST_LIST_BYTES = 3_500_000
LONGEST_QUOTE = 60
LONGEST_SENTENCE = 200
ONE_LETTER_WORDS = ("a", "i")
_LETTER_LABEL = re.compile(r"(?i)[b-hj-z]|ii")


@dataclass(frozen=True)
class Unusable:
    """Some text that was left out of a list, and why."""

    line: int
    text: str
    reason: str
    words: tuple[str, ...] = ()
    """The words in it that the teacher may choose to add after all."""
    doubtful: bool = False
    """Whether it is a single word that may well belong on the list."""


@dataclass
class Read:
    """The result of reading a list."""

    words: dict[str, int] = field(default_factory=dict)
    """Each word, in order, and the line that it is on."""
    unusable: list[Unusable] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)
    """By word, with the capitals that it came with. Doubtful words are here too."""
    sentences: dict[str, str] = field(default_factory=dict)

    def skip(self, line: int, text: str, reason: str) -> None:
        self.unusable.append(Unusable(line, _quoted(text), reason))

    def keep_only(self, fault: Callable[[str], str | None]) -> None:
        for word, line in list(self.words.items()):
            if reason := fault(word):
                del self.words[word]
                self.skip(line, word, reason)
        self.unusable.sort(key=lambda each: each.line)

    def offer_only(self, spelled: Callable[[str], str | None]) -> None:
        """Maps each left-out word through `spelled`, dropping any that it rejects or that
        repeat."""
        seen, kept = set(self.words), []
        for each in self.unusable:
            words = [w for w in dict.fromkeys(map(spelled, each.words)) if w and w not in seen]
            seen.update(words if each.doubtful else ())
            kept.append(replace(each, words=tuple(words), doubtful=each.doubtful and bool(words)))
        self.unusable = kept

    @property
    def doubtful(self) -> list[Unusable]:
        return [each for each in self.unusable if each.doubtful]

    @property
    def left_out(self) -> list[Unusable]:
        return [each for each in self.unusable if not each.doubtful]


def text_of(data: bytes, encoding: str = "") -> str:
    return decoded(data, encoding).text


def decoded(data: bytes, encoding: str = "") -> Decoded:
    if len(data) > LARGEST_LIST_BYTES:
        raise Unreadable(_("This is larger than 3.5 MB. Add it in parts."))
    not_text = _("This is not plain text. Open it, copy the words, and paste them here.")
    return decode(data, not_text, encoding)


def read_words(
    text: str, most: int, dictionary: Dictionary | None = None, trusted: Collection[str] = ()
) -> Read:
    """Reads a pasted list. Raises `Unreadable` for more than `most` different words.

    The dictionary is evidence of what is a word, and is English unless given. An empty one, for a
    language that is being loaded, doubts no word. A `trusted` word on a line of its own is never
    doubted either, so a saved list can be edited.
    """
    ours, lines = dictionary or english(), _lines(text, most)

    def known(word: str) -> bool:
        return word in ours.accept or word in ours.names or not ours.accept

    header, rows = word_columns.cut_to_words(lines)
    # A language's list is long, and has no use for sentences.
    paired = sentences_in(lines, header[0] if header else None) if ours.accept else {}
    if header and header[0][0] in paired:
        # "word, Say the word." only looked like a header.
        header, rows, paired = [], lines, sentences_in(lines, None)
    pieces = [Piece(number, line.strip(), "heading") for number, line in header]
    pieces += (Piece(n, each.word, marked=each.marked) for n in paired for each in paired[n])
    rows = [(number, line) for number, line in rows if number not in paired]
    for number, line in word_columns.with_meanings_apart(without_trimmings(rows, known)):
        pieces += pieces_of(number, line, known)
        if len(pieces) > 10 * most:
            raise too_many(most)
    pieces.sort(key=lambda each: each.line)
    pieces = judged(pieces, known, ours.names.__contains__)
    sure = {number for number, line in lines if line in trusted} | paired.keys()
    for each in pieces:
        # English sounds such as "el" and "ou" are words in other languages.
        theirs = dictionary and each.doubt == "sound" and each.text.isalpha() and known(each.text)
        if theirs or each.line in sure:
            each.doubt = None
    read = _gathered(pieces, most, short_words=dictionary is None)
    for number, pair in [(line, each) for line in paired for each in paired[line]]:
        if len(sentence := " ".join(pair.sentence.split())) > LONGEST_SENTENCE:
            read.skip(number, sentence, sentence_too_long())
        elif sentence:
            read.sentences.setdefault(_bare(pair.word), sentence)
    return read


def sentence_too_long() -> str:
    return _("A sentence can have %(most)s characters at most.") % {"most": LONGEST_SENTENCE}


def read_exact_words(words: list[str], most: int) -> Read:
    """For words that were ticked, or saved before: each is checked, and none is interpreted."""
    return _gathered([Piece(number, word) for number, word in enumerate(words, 1)], most, True)


def read_plain_words(text: str, most: int) -> Read:
    """For a box that holds only words, where "week" or "spelling test" is never a heading."""
    pieces = []
    for number, line in _lines(text, most):
        cells = [cell.strip() for cell in re.split(r"[\t,;|/•]|\b\d+[.)]", line) if cell.strip()]
        # Where most entries are single words, one with a space in it is a phrase.
        if 2 * sum(" " in cell for cell in cells) > len(cells):
            cells = [word for cell in cells for word in cell.split()]
        elif len(cells) > 1:
            cells[-1:] = re.split(r"(?:^|\s)(?:and|&)\s", cells[-1])
        pieces += [Piece(number, cell) for cell in cells if cell.strip("-–*")]
    return _gathered(pieces, most)


def _lines(text: str, most: int) -> word_columns.Lines:
    numbered = enumerate(map(plain_line, tidy(text).split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    if len(lines) > 2 * most + 100 or any(len(line) > 40 * most for _n, line in lines):
        raise too_many(most)
    if sum(len(line) for _n, line in lines) > 500 * most:
        raise too_many(most)
    return lines


def _gathered(pieces: list[Piece], most: int, short_words: bool = False) -> Read:
    """`short_words` takes "a" and "I", unless "b" or another letter shows that they are labels."""
    read = Read()
    short_words = short_words and not any(_LETTER_LABEL.fullmatch(each.bare) for each in pieces)
    for each in pieces:
        word = _bare(each.text)
        typed = cues.WORD.search(each.text)
        if typed and plain(typed[0]) == word and word not in read.words:
            read.typed[word] = typed[0]
        if each.doubt:
            found = dict.fromkeys(cues.WORD.findall(plain(each.text)))
            words = tuple(w for w in found if 1 < len(w) <= MOST_LETTERS)
            doubtful = each.doubt in ("title", "sound", "aside") and words == (word,)
            left = Unusable(each.line, _quoted(each.text), _why(each.doubt), words, doubtful)
            read.unusable.append(left)
        elif reason := _fault(word, read, short_words):
            read.skip(each.line, each.text, reason)
        else:
            read.words[word] = each.line
        if len(read.words) > most or len(read.unusable) > 5 * most + 100:
            raise too_many(most)
    return read


def _bare(entry: str) -> str:
    """Without quotation marks or a full stop, but with the apostrophe of "girls'"."""
    word = plain(entry).strip(""""“”„«»‘.¡!¿?:-""")
    quoted = "‘" in entry or word.startswith("'")
    return word if word.endswith("s'") and not quoted else word.strip("'")


def _quoted(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def _why(doubt: Doubt) -> str:
    match doubt:
        case "heading":
            return _("This looks like a heading or a note, not a word.")
        case "meaning":
            return _("This looks like a meaning or an example.")
        case "phrase":
            return _("This is more than one word.")
        case "sound":
            return _("This looks like a sound or an ending.")
        case "title":
            return _("This may be a heading.")
        case "aside":
            return _("This may not be one of the spellings.")


def _fault(word: str, read: Read, short_words: bool) -> str | None:
    if " " in word:
        return _("This is more than one word.")
    if not (word.isalpha() or re.sub(f"[{MARKS}]", "", word).isalpha()):
        return _("This has something in it that is not a letter.")
    if len(word) < 2 and not (short_words and word in ONE_LETTER_WORDS):
        return _("A word needs two letters or more.")
    if len(word) > MOST_LETTERS:
        return _("This is longer than %(most)s letters.") % {"most": MOST_LETTERS}
    return _("This is on the list already.") if word in read.words else None


def too_many(most: int) -> Unreadable:
    shown = number_format(most, force_grouping=True)
    return Unreadable(_("This holds more than %(most)s words.") % {"most": shown})
