"""Whether a word is spelled as the list has it, and where it differs."""

from difflib import SequenceMatcher

from games.dictation.script import SpokenWord
from games.verdicts import Verdict
from games.words.dictionary import blocked_words, plain
from games.words.features import sound_alike

NO_CAPITAL = "no-capital"
"""The letters were right, and a capital was left out. One too many is never a mistake."""
SOUNDS_ALIKE = "sounds-alike"
"""Another word that is said the same, where there was no sentence to tell them apart."""
CAPITAL = "capital"
"""An attempt's `value` when it began with one, since its `answer` has none."""


def mark(line: SpokenWord, typed: str, english: bool = True) -> Verdict:
    """Nothing typed is "I don't know". A blocked word is not kept."""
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
    """Letter by letter, what was typed and what is right. A letter with no partner has ""."""
    folded = [each.lower() for each in typed], [each.lower() for each in written]
    pairs: list[tuple[str, str]] = []
    for _kind, a, a_end, b, b_end in SequenceMatcher(None, *folded, autojunk=False).get_opcodes():
        for step in range(max(a_end - a, b_end - b)):
            given = typed[a + step] if a + step < a_end else ""
            wanted = written[b + step] if b + step < b_end else ""
            # A capital that was not needed is no difference.
            pairs.append((wanted if given.lower() == wanted else given, wanted))
    return tuple(pairs)
