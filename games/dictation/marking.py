"""Marks a dictated word against the list's spelling, and finds the letters that differ."""

from difflib import SequenceMatcher

from games.dictation.script import SpokenWord
from games.verdicts import Verdict
from games.words.dictionary import blocked_words, plain
from games.words.features import sound_alike

NO_CAPITAL = "no-capital"
"""The letters were right, but a capital was left out. An extra capital is never a mistake."""
SOUNDS_ALIKE = "sounds-alike"
"""Another word that is said the same, where there was no sentence to tell them apart."""
CAPITAL = "capital"
"""An attempt's `value` if the child began with a capital, since its `answer` is in lower case."""


def mark(line: SpokenWord, typed: str, english: bool = True) -> Verdict:
    """Empty `typed` means "I don't know". A blocked word is recorded as an empty answer."""
    letters = plain(typed)
    if letters in (line.word, plain(line.written)):
        pairs = zip(line.written, typed, strict=False)
        missing = any(wanted.isupper() and not given.isupper() for wanted, given in pairs)
        reason, letters = NO_CAPITAL if missing else "word", line.word
    elif english and not line.sentence and sound_alike(letters, line.word):
        reason = SOUNDS_ALIKE
    else:
        reason = "misspelled" if typed else "not-known"
    hidden = letters != line.word and letters in blocked_words()
    return Verdict(reason, "" if hidden else letters, None, line.word, "", (), "spelling")


def compared(typed: str, written: str) -> tuple[tuple[str, str], ...]:
    """Pairs of the letter typed and the right letter. A missing letter on either side is ""."""
    folded = [each.lower() for each in typed], [each.lower() for each in written]
    pairs: list[tuple[str, str]] = []
    for _kind, a, a_end, b, b_end in SequenceMatcher(None, *folded, autojunk=False).get_opcodes():
        for step in range(max(a_end - a, b_end - b)):
            given = typed[a + step] if a + step < a_end else ""
            wanted = written[b + step] if b + step < b_end else ""
            # A capital that was not needed is no difference.
            pairs.append((wanted if given.lower() == wanted else given, wanted))
    return tuple(pairs)
