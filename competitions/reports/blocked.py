"""The words that no report or export prints.

Blocking a word also hides it in earlier answers, which keep their marks.
"""

from competitions.roster.models import Pupil
from competitions.words.models import WordRule
from competitions.words.vocabulary import word_rules
from games.words.dictionary import blocked_words


def hidden_words(class_id: int, pupil: Pupil | None = None) -> frozenset[str]:
    allowed, blocked = word_rules(class_id)
    hidden = blocked_words().difference(allowed).union(blocked)
    return hidden | blocked_for(pupil) if pupil else hidden


def blocked_for(pupil: Pupil) -> frozenset[str]:
    """The words blocked in any of the child's classes, since their record follows them."""
    theirs = WordRule.objects.filter(school_class__in=pupil.enrolments.values("school_class"))
    return frozenset(theirs.filter(allowed=False).values_list("word", flat=True))
