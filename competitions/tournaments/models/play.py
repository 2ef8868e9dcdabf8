"""Rounds, their tables, and the log of what was changed by hand."""

from datetime import datetime, timedelta
from functools import cached_property
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.lessons.models import Lesson
from competitions.matches.models import Match, Seat
from competitions.roster.models import SchoolClass, Staff
from competitions.tournaments.models.tournaments import Entrant, Tournament


class Lobby(models.Model):
    """A lesson in which a tournament is played, for one round or several."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="lobbies")
    lesson = models.OneToOneField(Lesson, models.CASCADE, related_name="lobby")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="+")
    """Set only if the lobby is for one class's heats."""
    closes_at = models.DateTimeField(null=True)
    """The end of its slot, unless someone opened it by hand."""


class Round(models.Model):
    class Status(models.TextChoices):
        PLANNED = "planned"
        DRAWING = "drawing"
        PLAYING = "playing"
        DONE = "done"

    DRAWN = (Status.PLAYING, Status.DONE)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="+")
    """Set only for heats, where each class has its own rounds at its own times."""
    status = models.CharField(max_length=20, choices=Status, default=Status.PLANNED)
    absent = models.ManyToManyField(Entrant, related_name="+")
    """Marked as away by hand, before the draw."""
    entered = models.JSONField(default=list)
    """The entrants who were in the tournament when it was drawn."""
    here = models.JSONField(default=list)
    """The ids in `entered` that were present at the draw."""
    from_version_1 = models.BooleanField(default=False)
    """Version 1 drew its tables, if it has any. See `formats.event.Event.admits_absent`."""
    keeps_groups_apart = models.BooleanField(default=False)
    """False if it has tables from before finals put a group's two in opposite halves."""
    progress = models.PositiveSmallIntegerField(default=0)
    """How much of the draw is done, in percent."""
    lobby = models.ForeignKey(Lobby, models.SET_NULL, null=True, related_name="rounds")
    ended_at = models.DateTimeField(null=True)

    starts_at = models.DateTimeField(null=True, db_index=True)
    minutes = models.PositiveSmallIntegerField(default=0)
    room = models.CharField(max_length=80, blank=True)
    closes_at = models.DateTimeField(null=True)
    """The end of its slot."""
    not_before = models.DateTimeField(null=True)
    """Set when it is postponed: its slot must start at this time or later."""
    uid = models.UUIDField(default=uuid4)
    sequence = models.PositiveIntegerField(default=0)
    """How often its time or room has changed, which calendars need to know."""

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint("tournament", "number", "school_class", name="one_heat"),
            models.UniqueConstraint(
                "tournament", "number", condition=models.Q(school_class=None), name="one_round"
            ),
        ]

    @property
    def due_to_end(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(minutes=self.minutes)

    @property
    def is_final(self) -> bool:
        """Whether it is the final or a semi-final that follows heats."""
        return self.tournament.format == Tournament.Format.HEATS and not self.school_class_id

    @cached_property
    def is_last(self) -> bool:
        return not self.tournament.rounds.filter(number__gt=self.number).exists()

    @classmethod
    def titled(cls) -> models.QuerySet["Round"]:
        """Rounds for listing: `title` needs no more queries, and the large JSON fields are
        deferred."""
        later = cls.objects.filter(
            tournament=models.OuterRef("tournament"), number__gt=models.OuterRef("number")
        )
        rounds = cls.objects.annotate(is_last=~models.Exists(later)).defer("entered", "here")
        return rounds.select_related("school_class", "tournament")

    @property
    def title(self) -> str:
        if self.school_class:
            names = {"number": self.number, "name": self.school_class.name}
            return _("Heat %(number)s: %(name)s") % names
        if self.is_final:
            return str(_("The final") if self.is_last else _("The semi-final round"))
        return _("Round %(number)s") % {"number": self.number}


class Fixture(models.Model):
    """One table of a round. Its fields `part` and `label` are those of `formats.event.Table`."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("To be played")
        PLAYING = "playing", _("Playing")
        STOPPED = "stopped", _("Stopped with no result")
        POSTPONED = "postponed", _("Postponed")
        PLAYED = "played", _("Played")
        FORFEIT = "forfeit", _("Forfeit")
        VOID = "void", _("Void")
        REPLACED = "replaced", _("Replaced by a new draw")

    UNFINISHED = (Status.WAITING, Status.PLAYING, Status.STOPPED, Status.POSTPONED)

    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    table = models.PositiveSmallIntegerField()
    part = models.CharField(max_length=20)
    label = models.JSONField(default=list)
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)

    class Meta:
        ordering = ["round", "table", "pk"]
        constraints = [
            models.UniqueConstraint(
                "round", "table", condition=~models.Q(status="replaced"), name="one_fixture"
            )
        ]

    def matches(self) -> models.QuerySet[Match]:
        return Match.objects.filter(seats__placings__fixture=self).distinct()


class Placing(models.Model):
    """An entrant at a table, and how they did."""

    class Away(models.TextChoices):
        ABSENT = "absent", _("absent")
        WITHDRAWN = "withdrawn", _("withdrawn")

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="placings")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings")
    away = models.CharField(max_length=20, choices=Away, blank=True)
    place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    seats = models.ManyToManyField(Seat, related_name="placings")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("fixture", "entrant", name="placed_once")]


class Change(models.Model):
    """An entry in a tournament's log. It holds ids and no names, so erasing a child can skip it."""

    class Action(models.TextChoices):
        TYPED = "typed", _("Result typed in")
        CORRECTED = "corrected", _("Result corrected")
        VOIDED = "voided", _("Table voided")
        POSTPONED = "postponed", _("Postponed")
        REPLAYED = "replayed", _("To be played again")
        REDRAWN = "redrawn", _("Round drawn again")
        ENTERED = "entered", _("Late entry")
        WITHDREW = "withdrew", _("Withdrew")
        REINSTATED = "reinstated", _("Reinstated")
        SUBSTITUTED = "substituted", _("Substitute")
        MISSED = "missed", _("Slot missed")
        CANCELLED = "cancelled", _("Called off")
        RESUMED = "resumed", _("Taken up again")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="+")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="changes")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    before = models.JSONField(default=list)
    after = models.JSONField(default=list)
    """For a table, each entrant with their place. For a substitution, the pupil."""
    reason = models.CharField(max_length=200, blank=True)
