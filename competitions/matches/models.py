"""The record. Reports read results and attempts; only a live match replays its log."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.lessons.models import Device, Lesson
from competitions.roster.models import Enrolment, House, Pupil, School, SchoolClass, Staff, Team
from competitions.words.models import SpellingList


class Matches(models.QuerySet["Match"]):
    def bulk_create(self, objs: Iterable["Match"], *args: Any, **kwargs: Any) -> list["Match"]:
        matches = list(objs)
        for match in matches:
            match.fill_in_venue()
        return super().bulk_create(matches, *args, **kwargs)


class Match(models.Model):
    """One table's game, with all that a replay needs."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        INTERRUPTED = "interrupted"
        SET_ASIDE = "set-aside"

    class Format(models.TextChoices):
        """How a seat with several tablets plays."""

        ANYONE = "anyone", _("Anyone may play")
        CAPTAIN = "captain", _("The others suggest, and a captain plays")
        RELAY = "relay", _("Relay: each in turn")
        SHOWCASE = "showcase", _("Showcase")

    school = models.ForeignKey(School, models.PROTECT, null=True, related_name="matches")
    """None only for a typed-in result that has nobody in it."""
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="matches")
    """None in a tournament. Each sitting has its own pupil's class."""
    rehearsal = models.BooleanField(default=False, db_default=False)
    """A rehearsal stores no attempts, timings or credits."""
    typed_in = models.BooleanField(default=False, db_default=False)
    """A game with real cards, which has places, or a test on paper. Neither has a log."""
    at_home = models.BooleanField(default=False, db_default=False)
    """Played through a child's home link, where somebody may have helped."""
    lesson = models.ForeignKey(Lesson, models.PROTECT, null=True, related_name="matches")
    """Optional: neither play nor the record needs a lesson."""
    game_number = models.PositiveSmallIntegerField(null=True)
    """Which of the lesson's games this is. Its tables share the number; solo practice has none."""
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="practices")
    """For solo practice, the tablet that is showing it."""
    table = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=40)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seating = models.JSONField()
    words = models.JSONField(null=True)
    """In a letter game: the lists' versions, the deck, and the class's own words."""
    focus = models.JSONField(default=list)
    """The facts that its deals lean towards, or the questions that a check should ask."""
    plan = models.JSONField(null=True)
    """In a check: the child's level at its start, and their chosen skills and words."""
    script = models.JSONField(null=True)
    """In a check that reads words aloud: their capitals and sentences, as a `Script`."""
    spelling_list = models.ForeignKey(
        SpellingList, models.SET_NULL, null=True, related_name="matches"
    )
    """The list that it teaches or tests."""
    seed = models.CharField(max_length=64)
    """Secret: it gives away every hand."""
    in_teams = models.BooleanField(default=False)
    team_format = models.CharField(max_length=20, choices=Format, default=Format.ANYONE)
    status = models.CharField(max_length=20, choices=Status, default=Status.PLAYING)
    round = models.PositiveSmallIntegerField(default=0)
    ended_by = models.CharField(max_length=20, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = Matches.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "game_number", "table", name="one_table")]
        indexes = [
            models.Index(
                name="unfinished_match",
                fields=["lesson", "started_at"],
                condition=models.Q(status="playing"),
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.fill_in_venue()
        super().save(*args, **kwargs)

    def fill_in_venue(self) -> None:
        """Takes a new match's school from its lesson or class.

        With neither, it is a typed-in one.
        """
        if self.school_id:
            return
        if lesson := self.lesson:
            self.school_id, self.school_class_id = lesson.school_id, lesson.school_class_id
            self.rehearsal = lesson.rehearsal
        elif self.school_class:
            self.school_id = self.school_class.school_id
        else:
            self.typed_in = True


class Seat(models.Model):
    """A side: some pupils, perhaps as a team, or a bot."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="seats")
    name = models.CharField(max_length=80, blank=True)
    emoji = models.CharField(max_length=16, blank=True)
    colour = models.CharField(max_length=20, blank=True)
    """Its team's, class's or house's badge on the day. Otherwise it goes by its pupils' names."""
    bot = models.CharField(max_length=20, blank=True)
    """Its strength, if it is a bot."""
    player = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="+")
    """In a Showcase, the pupil who plays for the rest."""
    timings = models.JSONField(default=list)
    """After a race on a level field, each of its rounds as a `Timed`."""
    score_against_bot = models.FloatField(null=True, blank=True)
    """After a practice: 1, 0, or a half for a draw. It only sets how hard the next bot tries."""

    class Meta:
        constraints = [models.UniqueConstraint("match", "index", name="one_seat")]


class Sitting(models.Model):
    """A pupil's time in a seat, on one tablet."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="sittings")
    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="sittings")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="sittings")
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="sittings")
    first_round = models.PositiveSmallIntegerField(default=0)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)
    counts = models.BooleanField(default=True)
    """Whether the seat's result is the pupil's. A pupil gets one result from each game."""
    tablet = models.BigIntegerField(null=True, blank=True)
    """The id of its `Device`, which may still correct the name. Cleared when the players change."""

    @classmethod
    def of(cls, seat: Seat, enrolment: Enrolment, **details: object) -> "Sitting":
        return cls(
            seat=seat,
            pupil_id=enrolment.pupil_id,
            school_class_id=enrolment.school_class_id,
            house_id=enrolment.pupil.house_id,
            **details,
        )


class Entry(models.Model):
    """One input and what it caused. Append-only, and holding ids but never names."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    input = models.JSONField()
    events = models.JSONField()
    # Null, not blank: timeouts and bots have no key, and nulls never clash.
    client_key = models.CharField(max_length=80, null=True)  # noqa: DJ001

    class Meta:
        constraints = [
            models.UniqueConstraint("match", "seq", name="one_entry"),
            models.UniqueConstraint("match", "client_key", name="counted_once"),
        ]


class Result(models.Model):
    """A correction is a new revision, with its author and reason; the old one is kept."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="results")
    revision = models.PositiveSmallIntegerField(default=1)
    current = models.BooleanField(default=True)
    place = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    """How many seats were placed."""
    score = models.IntegerField()
    """In the game's own units, which cannot be added across games."""
    points = models.FloatField()
    author = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("seat", "revision", name="one_revision"),
            models.UniqueConstraint("seat", condition=models.Q(current=True), name="one_current"),
        ]


class Credit(models.Model):
    """A current result as one pupil's, with all that boards group by, so that they need no join.

    The class and house are those of the day, and later moves do not change them.
    """

    result = models.ForeignKey(Result, models.CASCADE, related_name="credits")
    school = models.ForeignKey(School, models.CASCADE, related_name="+", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="credits")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="credits")
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="credits")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="credits")
    """On only one of a seat's credits, so that its team is counted once."""
    lesson = models.ForeignKey(Lesson, models.PROTECT, null=True, related_name="credits")
    day = models.DateField()
    week = models.PositiveIntegerField()
    """The week's number, from `results.week_of`."""
    points = models.FloatField()
    capped = models.FloatField(default=0)
    """What it adds to the class and the house: its points, or 0 past the week's cap."""
    wins = models.PositiveSmallIntegerField()
    answers = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    """`answers` and `right` count the pupil's unhinted answers, as of the game's end."""

    class Meta:
        # Covering indexes, each in the order that a leaderboard groups by.
        indexes = [
            models.Index(
                name="pupil_board",
                fields=["school", "pupil", "day", "points", "wins", "answers", "right"],
            ),
            models.Index(
                name="crowd_board",
                fields=[
                    "school",
                    "week",
                    "school_class",
                    "house",
                    "pupil",
                    "day",
                    "capped",
                    "wins",
                ],
            ),
            models.Index(
                name="team_board",
                fields=["school", "team", "day", "points", "wins"],
                condition=models.Q(team__isnull=False),
            ),
        ]


class Attempt(models.Model):
    """One answer, stored for each child on the tablet that gave it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="attempts")
    seq = models.PositiveIntegerField()
    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="attempts", db_index=False)
    school_class = models.ForeignKey(
        SchoolClass, models.PROTECT, related_name="attempts", db_index=False
    )
    at = models.DateTimeField()
    cue = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    shared = models.BooleanField()
    subject = models.CharField(max_length=12)
    correct = models.BooleanField()
    reason = models.CharField(max_length=30)
    ms = models.PositiveIntegerField()
    answer = models.CharField(max_length=255)
    meant = models.CharField(max_length=40, blank=True)
    """For a refused word, what the child then picked."""
    target = models.CharField(max_length=80)
    value = models.CharField(max_length=80, blank=True)
    operations = models.CharField(max_length=8)
    cards = models.PositiveSmallIntegerField()
    hinted = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    stars = models.PositiveSmallIntegerField(default=0, db_default=0)
    """They count only while it is `correct` and not `voided`, so accepting a word awards them."""

    # The rest repeat or derive from the match and the answer, so that reports need no join.
    lead = models.BooleanField(default=True)
    """True for one child of a shared answer, so that a class counts it once."""
    at_home = models.BooleanField(default=False, db_default=False)
    day = models.DateField()
    week = models.PositiveIntegerField()
    game = models.CharField(max_length=40)
    deck = models.CharField(max_length=20, blank=True)
    """Its highest card and its operations, such as "16+-"."""
    item = models.CharField(max_length=40, blank=True)
    slip = models.CharField(max_length=160, blank=True)
    """`item` is the fact or word, and `slip` the kind of error. See `skills.items.diagnose`."""

    class Meta:
        indexes = [
            # Covers every column that a report adds up, so a report's time depends on the size of
            # the class and not of the school.
            models.Index(
                name="class_evidence",
                fields=[
                    *(
                        "school_class",
                        "subject",
                        "day",
                        "voided",
                        "game",
                        "shared",
                        "pupil",
                        "week",
                    ),
                    *(
                        "item",
                        "correct",
                        "slip",
                        "hinted",
                        "lead",
                        "operations",
                        "cards",
                        "ms",
                        "deck",
                        "at_home",
                    ),
                ],
            ),
            # These two cover the sums of a child's stars and a class's.
            models.Index(name="pupil_days", fields=["pupil", "day", "correct", "voided", "stars"]),
            models.Index(
                name="class_stars",
                fields=["school_class", "day", "at", "correct", "voided", "stars"],
                condition=models.Q(stars__gt=0),
            ),
        ]
