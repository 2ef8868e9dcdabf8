"""A contest, its sides, and each side's totals for a day. No child is in any of them."""

from datetime import date, datetime, time, timedelta
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.contests.scoring import Day, Terms
from competitions.roster.models import House, School, SchoolClass, Staff, Team

LONGEST_DAYS = 366
MOST_SIDES = 500
MOST_UNFINISHED = 200
"""Contests that one school has set up and that have not closed."""
LOWEST_CAP, HIGHEST_CAP = 20, 2000
HIGHEST_DIVISOR = 300
MOST_BEST_DAYS = 60


def _between(lowest: int, highest: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


class Contest(models.Model):
    """One window of days. A contest that repeats makes another of these when it closes."""

    class Kind(models.TextChoices):
        HOUSE_WEEK = "house-week", _("House week")
        CLASS_AGAINST_CLASS = "class-against-class", _("Class against class")
        TABLES_MONTH = "times-table-month", _("Times-table month")
        SPELLING_LEAGUE = "spelling-league", _("Spelling league")

    class Between(models.TextChoices):
        TEAMS = "teams", _("Teams")
        CLASSES = "classes", _("Classes")
        HOUSES = "houses", _("Houses")
        SCHOOLS = "schools", _("Schools")

    class Repeat(models.TextChoices):
        NEVER = "never", _("Just once")
        WEEKLY = "weekly", _("Every week")
        FORTNIGHTLY = "fortnightly", _("Every two weeks")
        MONTHLY = "monthly", _("Every month")

    class Subject(models.TextChoices):
        ARITHMETIC = "arithmetic", _("Arithmetic")
        SPELLING = "spelling", _("Spelling")

    class Status(models.TextChoices):
        PLANNED = "planned", _("Not started")
        OPEN = "open", _("Under way")
        CLOSED = "closed", _("Finished")
        CANCELLED = "cancelled", _("Called off")

    UNFINISHED = (Status.PLANNED, Status.OPEN)

    uid = models.UUIDField(default=uuid4, unique=True)
    school = models.ForeignKey(School, models.CASCADE, related_name="contests")
    """The host."""
    organiser = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="contests")
    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.CLASS_AGAINST_CLASS)
    """The ready-made kind that it began as. It has no effect on how the contest runs."""
    between = models.CharField(
        _("who competes"), max_length=10, choices=Between, default=Between.CLASSES
    )
    whole_school = models.BooleanField(default=True)
    """Whether all the host's classes play, or only `classes`. At other schools, all classes
    play."""
    classes = models.ManyToManyField(SchoolClass, related_name="contests", blank=True)

    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    repeat = models.CharField(_("repeat"), max_length=12, choices=Repeat, default=Repeat.NEVER)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_window"
    )

    subject = models.CharField(_("subject"), max_length=12, choices=Subject, blank=True)
    skills = models.JSONField(default=list, blank=True)
    """Keys of `SKILLS`. With none, the whole subject counts; with no subject, everything."""
    daily_cap = models.PositiveSmallIntegerField(
        _("most stars a day for each child"),
        default=800,
        validators=_between(LOWEST_CAP, HIGHEST_CAP),
    )
    """The default is more than a lesson earns, or classes that play one would all tie at the
    cap."""
    min_divisor = models.PositiveSmallIntegerField(
        _("fewest children to share a day’s stars among"),
        default=10,
        validators=_between(1, HIGHEST_DIVISOR),
    )
    best_days = models.PositiveSmallIntegerField(
        _("best days that count"), default=2, validators=_between(1, MOST_BEST_DAYS)
    )
    from_time = models.TimeField(_("counts from"), null=True, blank=True)
    until_time = models.TimeField(_("counts until"), null=True, blank=True)
    """Each day's hours, by the clock of each side's own school."""
    home_counts = models.BooleanField(_("Practice at home counts"), default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED, db_index=True)
    opened_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    """When it closed or was called off."""
    revision = models.PositiveIntegerField(default=0)
    """Rises with each recount or change, so that of two concurrent recounts only one is stored."""
    counted_to = models.BigIntegerField(null=True, blank=True)
    """The id of the last attempt that was looked at. None when every day needs counting again."""
    checked_to = models.BigIntegerField(default=0)
    """Attempts up to this id have been seen by two refreshes. See
    `refreshing._with_new_answers`."""
    counted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-first_day", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")),
                name="contest_runs_forwards",
                violation_error_message=_("It cannot end before it starts."),
            )
        ]

    @property
    def terms(self) -> Terms:
        return Terms(self.daily_cap, self.min_divisor, self.best_days)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    def hours_on(self, day: date, school: School) -> tuple[datetime, datetime]:
        """From when, and until just before when, that day's answers count at this school."""
        start = datetime.combine(day, self.from_time or time(), school.zone)
        if self.until_time:
            return start, datetime.combine(day, self.until_time, school.zone)
        return start, datetime.combine(day + timedelta(days=1), time(), school.zone)

    def starts_at(self, school: School) -> datetime:
        return self.hours_on(self.first_day, school)[0]

    def ends_at(self, school: School) -> datetime:
        return self.hours_on(self.last_day, school)[1]


class Side(models.Model):
    """A team, class, house or school. It keeps its name, so it outlasts what it stands for."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="sides")
    uid = models.UUIDField(default=uuid4)
    """For a school's side, this is the school's own `uid`."""
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="contest_sides")
    """None for a school on another server."""
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    """The class, or the team's class."""
    house = models.ForeignKey(House, models.SET_NULL, null=True, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    former_teams = models.JSONField(default=list, blank=True)
    """The ids of the earlier teams whose score this side carries on, after new teams were drawn."""
    name = models.CharField(max_length=170)
    emoji = models.CharField(max_length=16, blank=True)
    colour = models.CharField(max_length=20, blank=True)
    final = models.BooleanField(default=False)
    """In a contest by files: these are the school's last totals, and are not counted again."""
    score = models.PositiveIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """These two are stored at the close. A side that never played has no place."""

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint("contest", "uid", name="one_side")]


class SideDay(models.Model):
    """What a side's children in one class did on one day. `scoring.Day` explains the figures."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="days", db_index=False)
    day = models.DateField()
    group = models.PositiveBigIntegerField(default=0)
    """Tells a house's or a school's classes apart: the class's id, or a number from a totals
    file."""
    players = models.PositiveIntegerField()
    stars = models.PositiveIntegerField()
    members = models.PositiveIntegerField(default=0)
    short_goes = models.PositiveIntegerField(default=0)
    at_cap = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("side", "day", "group", name="one_side_day")]

    @property
    def figures(self) -> Day:
        return Day(*(getattr(self, name) for name in Day._fields))


class Recount(models.Model):
    """A note that one school's day must be counted again. The refresh that does so deletes it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="recounts")
    school = models.BigIntegerField()
    """The school's id. A foreign key would have to wait for an import's lock on the school."""
    day = models.DateField()
