"""A lesson, its tablets, and who is on which."""

from django.db import models
from django.utils import timezone

from competitions.roster.models import Enrolment, Pupil, School, SchoolClass, Staff

CODE_DIGITS = 6
MOST_BOTS = 30


class Lesson(models.Model):
    """A class's lesson, or a tournament's lobby, which has guests from any classes instead."""

    school = models.ForeignKey(School, models.PROTECT, related_name="lessons")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="lessons")
    lobby_name = models.CharField(max_length=200, blank=True)
    lobby_grade = models.CharField(max_length=1, blank=True)
    lobby_standings = models.BooleanField(default=True)
    lobby_music = models.BooleanField(default=True, db_default=True)
    lobby_tablet_sound = models.BooleanField(default=False, db_default=False)
    lobby_visitors = models.BooleanField(default=False, db_default=False)
    """Whether another school may be in it.

    If so, children's screens show no real name or record.
    """
    teacher = models.ForeignKey(Staff, models.PROTECT, related_name="lessons")
    code = models.CharField(max_length=CODE_DIGITS)
    """Typed on a tablet. Digits alone, so that it never spells anything."""
    link = models.CharField(max_length=32, unique=True)
    """In the QR code. Too long to guess, so it needs no throttle."""
    rehearsal = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    asks_passwords = models.BooleanField(default=True)
    """A teacher can waive a class's picture passwords for one lesson."""
    paused = models.BooleanField(default=False)
    muted = models.BooleanField(default=False, db_default=False)
    """No screen makes a sound, except to dictate a word."""
    practice_open = models.BooleanField(default=False)
    """Whether any idle tablet may practise, rather than only one whose table finished early."""
    check_open = models.CharField(max_length=20, blank=True)
    """The slug of the check that idle tablets are offered."""
    check_since = models.DateTimeField(default=timezone.now)
    """When the check was opened.

    Only checks finished since then count, so reopening it asks everyone.
    """
    check_spelling_list = models.PositiveBigIntegerField(null=True)
    """The id of the spelling list that the open check is on, if not each child's list of today."""
    focus_facts = models.JSONField(default=list)
    focus_words = models.JSONField(default=list)
    """The facts and words that its deals lean towards. A tournament's lobby has neither."""
    bots = models.JSONField(default=list)
    """The strength of each bot that will sit in the next game."""
    choices = models.JSONField(default=list)
    """What was started, to repeat it: a `game` and its changed `values`, a `check`, or `practice`.

    A plan's step adds its `minutes` and its `scope`.
    """
    scope = models.JSONField(default=dict, db_default={})
    """The `LessonScope` of what is on now."""
    plan = models.JSONField(null=True, blank=True)
    """The `Run` of the plan that it follows.

    Cleared at the end, since its text may name a child.
    """
    plans_begun = models.JSONField(default=list, db_default=[])
    """The keys of the plans from which it has started at least one step."""
    revision = models.PositiveIntegerField(default=0)
    """Goes up with every change, so that a process which missed the news still notices."""
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("code", condition=models.Q(ended_at=None), name="open_code"),
            models.UniqueConstraint(
                "school_class", condition=models.Q(ended_at=None), name="one_open_lesson"
            ),
        ]

    @property
    def name(self) -> str:
        return self.school_class.name if self.school_class else self.lobby_name

    @property
    def grade(self) -> str:
        return self.school_class.grade if self.school_class else self.lobby_grade

    @property
    def standings(self) -> bool:
        return self.school_class.show_standings if self.school_class else self.lobby_standings

    @property
    def music(self) -> bool:
        return self.school_class.music if self.school_class else self.lobby_music

    @property
    def tablet_sound(self) -> bool:
        return self.school_class.tablet_sound if self.school_class else self.lobby_tablet_sound

    def enrolled(self) -> models.QuerySet[Enrolment]:
        """The enrolments of the pupils who may join."""
        if self.school_class:
            return self.school_class.enrolled()
        guests = Enrolment.objects.filter(guests__lesson=self, left_on=None)
        return guests.select_related("pupil", "school_class").order_by("pk")

    def lock(self) -> "Lesson":
        """Returns a fresh copy, with its row locked until this transaction ends."""
        lessons = Lesson.objects.select_related("school", "school_class")
        return lessons.select_for_update(no_key=True, of=["self"]).get(pk=self.pk)

    def classes(self) -> list[SchoolClass]:
        if self.school_class:
            return [self.school_class]
        return list(SchoolClass.objects.filter(enrolments__guests__lesson=self).distinct())


class Guest(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="guests")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="guests")
    pair = models.PositiveSmallIntegerField()
    """Guests with the same number are meant to share a tablet."""

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "enrolment", name="invited_once")]


class Device(models.Model):
    """One browser, for one lesson. Its cookie is worthless once the lesson ends."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True)
    away = models.BooleanField(default=False)
    """In a lobby: it has lost its connection, so no table starts with it alone on a side."""


class Attendance(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="attendances")
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="attendances")
    arrival = models.PositiveIntegerField(default=0)
    """Orders the children on a tablet by when they came to it."""
    removed = models.BooleanField(default=False)
    """Removed by the teacher. The device is kept, so letting them back in needs no tap."""

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "pupil", name="attends_once")]


class Presence(models.Model):
    """What one of several play processes has open, rewritten each second. It is not a lock."""

    process = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField()
    """By the database's clock, which is the only one that they share."""
    lessons = models.JSONField()
    """By lesson, its `devices` that are connected, and its matches' running `clocks`."""
