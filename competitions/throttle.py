"""Slows guessing without locking a class out. A whole school may share one address."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from competitions.roster.models import Guess

WINDOW = timedelta(minutes=5)


@dataclass(frozen=True)
class Limit:
    who: str
    most: int

    @property
    def key(self) -> str:
        return salted_hmac("guess", self.who, algorithm="sha256").hexdigest()


class TooManyGuesses(Exception):
    def __init__(self, *args: object, most: int = 0) -> None:
        super().__init__(*args)
        self.most = most
        """The limit that was reached."""


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def browser_of(request: HttpRequest) -> str:
    """An id for the browser that sent a form, which tells apart tablets that share an address."""
    return str(request.META.get("CSRF_COOKIE") or secrets.token_hex())


def count_guess(*limits: Limit) -> list[int]:
    """Counts the guess before it is checked, so that guesses sent together cannot slip past."""
    since = timezone.now() - WINDOW

    def passed(uncounted: int) -> Limit | None:
        recent = Guess.objects.filter(at__gte=since)
        over = (e for e in limits if recent.filter(key=e.key).count() + uncounted > e.most)
        return next(over, None)

    if reached := passed(1):
        raise TooManyGuesses(most=reached.most)
    guess = [Guess.objects.create(key=limit.key).pk for limit in limits]
    # Check again: on PostgreSQL, other guesses may have been counted meanwhile.
    if reached := passed(0):
        forgive(guess)
        raise TooManyGuesses(most=reached.most)
    return guess


def forgive(guess: list[int]) -> None:
    """Uncounts a guess that turned out to be right."""
    Guess.objects.filter(pk__in=guess).delete()


def forget_old_guesses() -> None:
    Guess.objects.filter(at__lt=timezone.now() - WINDOW).delete()
