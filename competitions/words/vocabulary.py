"""From a class's settings to the words that a match is played with, and back from its record."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from competitions.roster.models import SchoolClass
from competitions.words.lists import ClassLists
from competitions.words.models import ClassLanguage, Language, SpellingList, WordList, WordRule
from games.words.capitals import with_capitals
from games.words.dictionary import Dictionary, lists_version
from games.words.letters import ENGLISH, Letter
from games.words.lexicon import Vocabulary

MOST_RULES = 2000
"""Allowed and blocked words, for one class."""


def language_of(school_class: SchoolClass) -> Language:
    chosen = ClassLanguage.objects.filter(school_class=school_class).select_related("language")
    return each.language if (each := chosen.first()) else english_deck(school_class.school_id)


def english_deck(school_id: int) -> Language:
    """The school's English deck: its edited one, or else an unsaved default."""
    changed = Language.objects.filter(school=school_id, word_list=None).first()
    return changed or Language(school_id=school_id, name="English", letters=list(ENGLISH))


def this_week(school_class: SchoolClass) -> SpellingList | None:
    """The whole class's list today."""
    started = school_class.spelling_lists.filter(starts_on__lte=school_class.school.today())
    return started.filter(group=None).order_by("starts_on", "pk").last()


def word_rules(class_id: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The allowed words, and the blocked."""
    rules = list(WordRule.objects.filter(school_class=class_id).values_list("word", "allowed"))
    return tuple(w for w, allowed in rules if allowed), tuple(
        w for w, allowed in rules if not allowed
    )


def neutral_rules(classes: Iterable[SchoolClass]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """For a tournament: no class's extra words, and none that any of them blocks."""
    blocked = WordRule.objects.filter(school_class__in=classes, allowed=False)
    return (), tuple(dict.fromkeys(blocked.values_list("word", flat=True)))


def record_for(school_class: SchoolClass) -> dict[str, Any]:
    """What a match stores of its words, with the whole class's list."""
    return ClassWords(school_class).record()


class ClassWords:
    """A class's words on one day. It reads them once, for any number of tables."""

    def __init__(self, school_class: SchoolClass, day: date | None = None) -> None:
        self._day = day or school_class.school.today()
        self._lists = ClassLists(school_class, self._day)
        language = language_of(school_class)
        allowed, blocked = word_rules(school_class.pk)
        self._lists.in_english = language.word_list_id is None
        self._lists.ruled = dict.fromkeys(allowed, True) | dict.fromkeys(blocked, False)
        self._without_lists = _record(language, [], allowed, blocked)

    def record(self, seats: Sequence[Sequence[int]] = ()) -> dict[str, Any]:
        """The words to store on a match, given each seat's pupils. A word on any player's list
        counts for the whole table."""
        common = self._lists.of_groups((), self._day)
        by_seat = [self._lists_of(pupils) for pupils in seats]
        lists = list(dict.fromkeys(each for own in by_seat for each in own))
        if not any(seats) and common:
            lists = [common]
        record = self._with(lists)
        if any(each.group_id for each in lists):
            record["own_lists"] = [_playable(own) for own in by_seat]
            record["class_list"] = _playable(each for each in lists if each == common)
        return record

    def record_of_all(self) -> dict[str, Any]:
        """A record with every current list, for checking what a game could deal to anyone."""
        return self._with(self._lists.on(self._day))

    def listed_for(self, pupils: Sequence[int]) -> list[str]:
        return _playable(self._lists_of(pupils))

    def _lists_of(self, pupils: Sequence[int]) -> list[SpellingList]:
        found = (self._lists.of_pupil(pupil, self._day) for pupil in pupils)
        return list(dict.fromkeys(filter(None, found)))

    def _with(self, lists: Sequence[SpellingList]) -> dict[str, Any]:
        listed = _playable(lists)
        shown = {entry.word: entry.written for each in lists for entry in each.entries}
        usual = with_capitals if self._lists.in_english else str
        written = [shown[word] for word in listed if shown[word] != usual(word)]
        return self._without_lists | {"listed": listed} | ({"written": written} if written else {})


def _playable(lists: Iterable[SpellingList]) -> list[str]:
    """No game takes a word of one letter."""
    return list(dict.fromkeys(w for each in lists for w in each.unblocked_words if len(w) > 1))


def neutral_record(classes: Sequence[SchoolClass]) -> dict[str, Any]:
    """A tournament has no spelling list, and is in English unless its classes share another."""
    first, *others = map(language_of, classes)
    shared = all(each.pk == first.pk for each in others)
    return _record(first if shared else english_deck(first.school_id), [], *neutral_rules(classes))


def _record(
    language: Language, listed: list[str], allowed: Sequence[str], blocked: Sequence[str]
) -> dict[str, Any]:
    return {
        "version": lists_version(),
        "word_list": str(language.word_list_id or ""),
        "letters": language.letters,
        "blanks": language.blanks,
        "listed": listed,
        "allowed": allowed,
        "blocked": blocked,
    }


def from_record(record: dict[str, Any]) -> Vocabulary | None:
    """Rebuilds a match's vocabulary. None if the shipped word lists have changed since."""
    if record["version"] != lists_version():
        return None
    return Vocabulary(
        listed=tuple(record["listed"]),
        allowed=frozenset(record["allowed"]),
        blocked=frozenset(record["blocked"]),
        letters=tuple(Letter(*each) for each in record["letters"]),
        blanks=tuple(Letter(*each) for each in record["blanks"]),
        language=_dictionary(record["word_list"]) if record["word_list"] else None,
        written=tuple(record.get("written", ())),
        own_lists=tuple(map(tuple, record.get("own_lists", ()))),
        class_list=tuple(record["class_list"]) if "class_list" in record else None,
    )


def vocabulary_of(
    school_class: SchoolClass, pupil: int | None = None, day: date | None = None
) -> Vocabulary:
    """With the pupil's list, or else the whole class's."""
    return fresh_vocabulary(ClassWords(school_class, day).record([[pupil]] if pupil else ()))


def fresh_vocabulary(record: dict[str, Any]) -> Vocabulary:
    """From a record that has just been made."""
    vocabulary = from_record(record)
    assert vocabulary is not None
    return vocabulary


@lru_cache(maxsize=4)
def _dictionary(list_id: str) -> Dictionary:
    stored = WordList.objects.get(pk=list_id)
    return Dictionary.of(stored.words.split(), stored.known.split())
