"""The work that a teacher sets, and each time that a child practises alone."""

from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.matches.models import Match
from competitions.roster.models import Pupil, PupilGroup, SchoolClass
from competitions.words.models import SpellingList


class Assignment(models.Model):
    """Set work: for one child, a group, or with neither the whole class."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    group = models.ForeignKey(PupilGroup, models.CASCADE, null=True, related_name="assignments")
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="assignments")
    check_slug = models.CharField(max_length=20, blank=True)
    """The check or test to take once. If empty, the work is daily practice on `skills`."""
    skills = models.TextField(blank=True)
    """Comma-separated keys of the skills for daily practice."""
    spelling_list = models.ForeignKey(
        SpellingList, models.CASCADE, null=True, related_name="assignments"
    )
    """The list to learn or to be tested on. Without one, it is the child's list of the day."""
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    ended = models.BooleanField(default=False)
    """Whether the teacher ended it early. `last_day` is then that day, whose work still counts."""

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day

    @property
    def terms(self) -> tuple[object, ...]:
        """Every field except who it is for, to match up the rows of children set the same work."""
        what = (self.school_class_id, self.check_slug, self.skills, self.spelling_list_id)
        return (*what, self.first_day, self.last_day, self.ended)


class PracticeSession(models.Model):
    """One child's few minutes: some games and checks, played in order."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="practice_sessions")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="practice_sessions")
    day = models.DateField()
    at_home = models.BooleanField(default=False)
    choice = models.CharField(max_length=40, blank=True)
    """The slug of the game or check that the child picked, or empty for the daily practice."""
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="sessions")
    """The set check or test that this session is for, if any."""
    activities = models.JSONField()
    """A list of `Activity`, as JSON."""
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    """When its last activity ended, or the daily limit ended it. Null if it was left unfinished."""

    class Meta:
        indexes = [
            models.Index(name="class_practice", fields=["school_class", "day"]),
            models.Index(name="pupil_practice", fields=["pupil", "day"]),
        ]

    @property
    def do(self) -> str:
        """The `do` parameter that makes the practice screen resume this session."""
        return f"session-{self.pk}"


class PracticeStep(models.Model):
    """An activity that has been started."""

    session = models.ForeignKey(PracticeSession, models.CASCADE, related_name="steps")
    index = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.CASCADE, related_name="practice_step")
    seconds = models.PositiveIntegerField(default=0)
    """The time played so far. A match's clock stops while the child is not connected."""

    class Meta:
        constraints = [models.UniqueConstraint("session", "index", name="one_practice_step")]
