"""Which spelling list a child has on a day."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import cached_property

from django.db.models import Q, Window
from django.db.models.functions import RowNumber

from competitions.roster.models import GroupMember, SchoolClass
from competitions.words.models import ListWord, SpellingList, WordRule, plays_in_english
from games.words.capitals import with_capitals

WEEK = timedelta(days=7)


def list_for(school_class: SchoolClass, pupil: int, day: date) -> SpellingList | None:
    theirs = Q(group=None) | Q(group__members__pupil=pupil)
    started = school_class.spelling_lists.filter(theirs, starts_on__lte=day)
    return in_play(started.select_related("group"), day)


def lists_today(school_class: SchoolClass) -> list[SpellingList]:
    today = school_class.school.today()
    return ClassLists(school_class, today).on(today)


def in_play(lists: Iterable[SpellingList], day: date) -> SpellingList | None:
    """The list that a child has, out of the class's lists and those of the child's groups.

    It is the last to have started, except that a class list never replaces a group's list in its
    first week. A group's lists stop when the group closes. A list with no words means "no list".
    """

    def claim(each: SpellingList) -> tuple[bool, date, bool, int]:
        grouped = each.group_id is not None
        return grouped and day - each.starts_on < WEEK, each.starts_on, grouped, each.pk

    started = (each for each in lists if each.starts_on <= day and not _closed(each, day))
    found = max(started, key=claim, default=None)
    return found if found and found.words else None


def _closed(listed: SpellingList, day: date) -> bool:
    return bool(listed.group and listed.group.closed_on and listed.group.closed_on <= day)


def list_words(school_class: SchoolClass, words: Iterable[str]) -> dict[str, ListWord]:
    """How each word is written, and its sentence, from the latest lists that say."""
    lists = ClassLists(school_class)
    return {word: lists.entry(word) for word in words}


class ClassLists:
    """A class's lists, read with the same few queries however many there are.

    Given a day, it reads only those that may be in play then, and knows of no other day.
    """

    def __init__(self, school_class: SchoolClass, day: date | None = None) -> None:
        self.school_class, self._day = school_class, day

    @cached_property
    def all(self) -> list[SpellingList]:
        """In the order that they start."""
        stored = self.school_class.spelling_lists.select_related("group")
        if self._day:
            age = Window(RowNumber(), partition_by="group", order_by=["-starts_on", "-pk"])
            stored = stored.filter(starts_on__lte=self._day).annotate(age=age).filter(age=1)
        lists = list(stored.order_by("starts_on", "pk"))
        for each in lists:
            each.ruled, each.in_english = self.ruled, self.in_english
        return lists

    @cached_property
    def ruled(self) -> dict[str, bool]:
        rules = WordRule.objects.filter(school_class=self.school_class)
        return dict(rules.values_list("word", "allowed"))

    @cached_property
    def in_english(self) -> bool:
        return plays_in_english(self.school_class.pk)

    @cached_property
    def groups(self) -> dict[int, frozenset[int]]:
        """By pupil, the groups that they are in now."""
        found = defaultdict(set)
        members = GroupMember.objects.filter(group__school_class=self.school_class)
        for pupil, group in members.values_list("pupil", "group"):
            found[pupil].add(group)
        return {pupil: frozenset(groups) for pupil, groups in found.items()}

    def entry(self, word: str) -> ListWord:
        """The word's capitals and sentence, whether or not any list has the word."""
        if word in self._entries:
            return self._entries[word]
        english = with_capitals(word)
        return ListWord(word, english if english != word and self.in_english else word)

    @cached_property
    def _entries(self) -> dict[str, ListWord]:
        today, found = self.school_class.school.today(), dict[str, ListWord]()
        # Future lists go first, so that lists which have started overwrite them.
        for listed in sorted(self.all, key=lambda each: each.starts_on <= today):
            for entry in map(listed.entry, listed.words):
                earlier = found.get(entry.word, entry)
                found[entry.word] = entry._replace(sentence=entry.sentence or earlier.sentence)
        return found

    def of_groups(self, groups: Collection[int], day: date) -> SpellingList | None:
        """The list of a child who is in these groups. With none, it is the whole class's."""
        return in_play((e for e in self.all if e.group_id is None or e.group_id in groups), day)

    def of_pupil(self, pupil: int, day: date) -> SpellingList | None:
        grouped = any(each.group_id for each in self.all)
        return self.of_groups(self.groups.get(pupil, ()) if grouped else (), day)

    def on(self, day: date) -> list[SpellingList]:
        """Those in play: the class's first, then each group's that has its own."""
        groups = dict.fromkeys(each.group_id for each in self.all if each.group_id)
        found = (self.of_groups(each, day) for each in [(), *([group] for group in groups)])
        return list(dict.fromkeys(filter(None, found)))
