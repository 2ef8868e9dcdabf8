"""Gives children a known history of answers, and reads their levels."""

from competitions.matches.levels.reading import levels_of
from competitions.matches.models import Attempt
from games.levels.model import Level
from tests.support.office import pupils_of
from tests.support.record import attempt, record


def plays(school_class, child, *attempts, partner=None, **details):
    """Records a match in which the child gives these answers, against the class's last child."""
    ours = [child.pk, partner.pk] if partner else [child.pk]
    rival = [pupils_of(school_class)[-1].pk]
    return record(school_class, [ours, rival], (1, 2), attempts, **details)


def sums(*marks):
    """An attempt at 3 + 4 for each mark: right for True, and wrong for False."""
    return [attempt(0, right, value="7", target="7" if right else "8") for right in marks]


def checked(school_class, child, *marks):
    match = plays(school_class, child, *sums(*marks))
    Attempt.objects.filter(seat__match=match).update(game="fact-check")


def place_low(school_class, child):
    """Records enough check answers to show that the child is only starting to add."""
    checked(school_class, child, *[False, False, True] * 20)


def level(child, subject="arithmetic", grade="2"):
    return levels_of([child.pk], subject, grade)[child.pk]


def modelled(*marks, item="3 + 4", setting="game", subject="arithmetic"):
    """The level that the pure model gives a child of grade 2 after these answers."""
    expected = Level.starting(subject, "2")
    for right in marks:
        expected = expected.after(item, right, setting=setting)
    return expected
