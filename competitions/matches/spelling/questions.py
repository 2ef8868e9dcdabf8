"""The words that Learn and the spelling test ask."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

import msgspec

from competitions.matches.models import Attempt
from competitions.matches.questions import Questions, Taker
from competitions.matches.spelling.marks import tries_at
from competitions.matches.spelling.takers import list_to_take
from competitions.roster.models import SchoolClass
from competitions.words.lists import ClassLists, list_words
from competitions.words.models import ListWord, SpellingList, plays_in_english
from competitions.words.vocabulary import vocabulary_of
from games.check import AnyCheck
from games.dictation.script import Script, SpokenWord
from games.game import Refused
from games.views import Marked
from games.words.dictionary import MARKS, plain
from games.words.lexicon import Lexicon


def words_to_learn(check: AnyCheck, taker: Taker) -> Questions:
    """A child who stopped part of the way through today goes on from there."""
    if taker.asks:
        entries = list_words(taker.school_class, taker.asks).values()
        return _questions(taker.school_class, taker.asks, entries)
    listed = _list_of(taker)
    today = Attempt.objects.filter(pupil=taker.pupil, day=taker.today, game=check.slug)
    seen = set(today.values_list("target", flat=True))
    words = [each for each in listed.unblocked_words if each not in seen] or listed.unblocked_words
    return _questions(taker.school_class, words, listed.entries, listed)


def words_to_test(check: AnyCheck, taker: Taker) -> Questions:
    """The words of the child's list that have no mark yet, in the list's order."""
    listed = _list_of(taker)
    so_far = tries_at([listed], [taker.pupil])[listed.pk, taker.pupil].current
    if so_far.finished:
        raise Refused("refused.test-taken")
    words = [each for each in listed.unblocked_words if each not in so_far.marks]
    earlier = [Marked(listed.entry(w).written, m.wrote, m.right) for w, m in so_far.marks.items()]
    return _questions(taker.school_class, words, listed.entries, listed, earlier)


def _list_of(taker: Taker) -> SpellingList:
    lists = ClassLists(taker.school_class)
    theirs = list_to_take(lists, taker.pupil, taker.today, taker.spelling_list)
    if theirs is None:
        raise Refused("refused.no-list")
    return theirs


def _questions(
    ours: SchoolClass,
    words: Sequence[str],
    entries: Iterable[ListWord],
    listed: SpellingList | None = None,
    earlier: Sequence[Marked] = (),
) -> Questions:
    lines, english = tuple(SpokenWord(*each) for each in entries), plays_in_english(ours.pk)
    alphabet = ascii_lowercase if english else Lexicon(vocabulary_of(ours)).alphabet
    needed = sorted({letter for each in lines for letter in each.word + plain(each.written)})
    # The apostrophe and hyphen are always on the keyboard, so that they give nothing away.
    keys = "".join(dict.fromkeys([*alphabet, *MARKS, *needed]))
    script = msgspec.to_builtins(Script(lines, keys, english, tuple(earlier)))
    return Questions(tuple(words), {"script": script, "spelling_list": listed})
