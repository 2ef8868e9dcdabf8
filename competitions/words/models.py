"""What teachers and schools add to the dictionary."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import models
from django.utils import timezone

from competitions.roster.models import PupilGroup, School, SchoolClass
from games.inputs import MOST_LETTERS
from games.words.capitals import with_capitals
from games.words.dictionary import blocked_words


class WordList(models.Model):
    """Never changed, since a match replays with the list that it began with."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    words = models.TextField()
    known = models.TextField(blank=True)
    """The words that bots and hints may use. This and `words` have one word on each line."""
    word_count = models.PositiveIntegerField()
    known_count = models.PositiveIntegerField()


class Language(models.Model):
    """A word list and its deck. With no list, it is the school's own deck for English."""

    school = models.ForeignKey(School, models.CASCADE, related_name="languages")
    name = models.CharField(max_length=60)
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="+")
    letters = models.JSONField()
    blanks = models.JSONField(default=list)
    """Like `letters`, a list of [letter, number of cards, points]."""

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint("school", "name", name="one_language"),
            models.UniqueConstraint(
                "school", condition=models.Q(word_list=None), name="one_english"
            ),
        ]


class ClassLanguage(models.Model):
    """A class without one plays in English."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="+")
    language = models.ForeignKey(Language, models.CASCADE, related_name="+")


def plays_in_english(class_id: int) -> bool:
    chosen = ClassLanguage.objects.filter(school_class=class_id)
    return not chosen.filter(language__word_list__isnull=False).exists()


class ListWord(NamedTuple):
    word: str
    """As it is played and recorded, with no capitals."""
    written: str
    """As it is shown, such as "February"."""
    sentence: str = ""


class SpellingList(models.Model):
    """A list is in use from `starts_on` until the next one starts. Old ones are kept for
    reports."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="spelling_lists")
    group = models.ForeignKey(PupilGroup, models.CASCADE, null=True, related_name="spelling_lists")
    """Its children have this list in place of the class's."""
    words = models.JSONField()
    written = models.JSONField(default=dict)
    """By word, where the teacher's capitals are not the dictionary's."""
    sentences = models.JSONField(default=dict)
    """By word, for those that have one."""
    set_at = models.DateTimeField(default=timezone.now)
    starts_on = models.DateField()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.starts_on = self.starts_on or self.school_class.school.day_of(self.set_at)
        super().save(*args, **kwargs)

    @property
    def entries(self) -> list[ListWord]:
        return [self.entry(word) for word in self.unblocked_words]

    @property
    def held_back(self) -> int:
        return len(self.words) - len(self.unblocked_words)

    @property
    def text(self) -> str:
        return ", ".join(each.written for each in self.entries)

    def entry(self, word: str) -> ListWord:
        written = self.written.get(word) or self.usual_form(word)
        return ListWord(word, written, self.sentences.get(word, ""))

    def usual_form(self, word: str) -> str:
        english = with_capitals(word, self.words)
        return english if english != word and self.in_english else word

    def set_entries(self, entries: Sequence[ListWord]) -> None:
        """Sets the words, capitals and sentences, without saving."""
        self.words = [each.word for each in entries]
        vars(self).pop("unblocked_words", None)
        self.written = {e.word: e.written for e in entries if e.written != self.usual_form(e.word)}
        self.sentences = {each.word: each.sentence for each in entries if each.sentence}

    @cached_property
    def in_english(self) -> bool:
        return plays_in_english(self.school_class_id)

    @cached_property
    def unblocked_words(self) -> list[str]:
        """What to show and to play with. A word comes back if its block is taken off."""
        return [word for word in self.words if self.ruled.get(word, word not in blocked_words())]

    @cached_property
    def ruled(self) -> dict[str, bool]:
        """Whether the class allows each word that it has a rule for."""
        rules = WordRule.objects.filter(school_class=self.school_class_id)
        return dict(rules.values_list("word", "allowed"))


class WordRule(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="word_rules")
    word = models.CharField(max_length=MOST_LETTERS)
    allowed = models.BooleanField()
    """True to allow the word, and False to block it."""

    class Meta:
        ordering = ["word"]
        constraints = [models.UniqueConstraint("school_class", "word", name="one_rule")]
