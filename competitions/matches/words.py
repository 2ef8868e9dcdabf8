"""Refused words in the record: what the child meant, and whether the teacher allows them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, QuerySet

from competitions.matches.models import Attempt, Match
from competitions.matches.signals import correcting
from competitions.skills.items import misspelling
from competitions.words.models import WordRule
from competitions.words.vocabulary import MOST_RULES
from games.words.meant import clearly_meant


def refused_words(class_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(school_class=class_id, subject="spelling", reason="unknown-word")


@transaction.atomic
def rule_on(class_id: int, words: Collection[str], allowed: bool | None) -> bool:
    """Allows or blocks words for a class, or with None leaves them to the dictionary.

    Earlier answers are judged again: a refused word that is now allowed becomes right, and taking
    that back undoes it. Returns False if the class has no room for more rules.
    """
    rules = WordRule.objects.filter(school_class=class_id)
    if allowed is not None and rules.exclude(word__in=words).count() + len(words) > MOST_RULES:
        return False
    rules.filter(word__in=words).delete()
    if allowed is not None:
        rules.bulk_create(
            WordRule(school_class_id=class_id, word=w, allowed=allowed) for w in words
        )
    rejudge(Attempt.objects.filter(school_class=class_id), words, bool(allowed))
    return True


def rejudge(attempts: QuerySet[Attempt], words: Collection[str], allowed: bool) -> None:
    disputed = attempts.filter(subject="spelling", answer__in=words)
    correcting.send(Attempt, attempts=disputed)
    if allowed:
        right = {"correct": True, "reason": "accepted-word", "item": F("answer"), "slip": ""}
        disputed.filter(reason="unknown-word").update(**right)
    else:
        _refuse_again(disputed.filter(reason="accepted-word"))


def _refuse_again(accepted: QuerySet[Attempt]) -> None:
    """Marks them wrong again, as misspellings of the word that was picked or clearly meant."""
    answers = set(accepted.values_list("seat__match", "answer", "meant"))
    matches = Match.objects.filter(pk__in={match for match, _spelled, _picked in answers})
    listed = dict(matches.values_list("pk", "words__listed"))
    for match, spelled, picked in answers:
        meant = picked or clearly_meant(spelled, tuple(listed[match] or ()))
        accepted.filter(seat__match=match, answer=spelled, meant=picked).update(
            correct=False, reason="unknown-word", item=meant, slip=misspelling(spelled, meant)
        )


def record_meant(match_id: int, seq: int, word: str) -> None:
    attempts = Attempt.objects.filter(seat__match=match_id, seq=seq, reason="unknown-word")
    if spelled := attempts.values_list("answer", flat=True).first():
        attempts.update(meant=word, item=word, slip=misspelling(spelled, word))
