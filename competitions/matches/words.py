"""Refused words in the record: what the child meant, and the teacher's last word on them."""

from collections.abc import Collection

from django.db.models import QuerySet

from competitions.matches.models import Attempt
from competitions.words.models import WordRule
from competitions.words.vocabulary import MOST_RULES


def refused_words(class_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(school_class=class_id, reason="unknown-word")


def rule_on(class_id: int, words: Collection[str], allowed: bool) -> bool:
    """Whoever was refused a word that is now allowed was right. False if there is no room."""
    if allowed:
        refused = refused_words(class_id).filter(answer__in=words)
        refused.update(correct=True, reason="accepted-word", meant="")
    rules = WordRule.objects.filter(school_class=class_id)
    if rules.exclude(word__in=words).count() + len(words) > MOST_RULES:
        return False
    rules.filter(word__in=words).delete()
    rules.bulk_create(WordRule(school_class_id=class_id, word=w, allowed=allowed) for w in words)
    return True


def record_meant(match_id: int, seq: int, word: str) -> None:
    Attempt.objects.filter(seat__match=match_id, seq=seq, reason="unknown-word").update(meant=word)
