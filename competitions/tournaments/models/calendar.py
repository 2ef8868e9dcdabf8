"""When tournaments may be played."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from competitions.roster.models import School, SchoolClass
from competitions.roster.models.schools import Stretch
from competitions.tournaments.models.tournaments import Tournament


class Slot(models.Model):
    """A time for rounds. It is in the school's time zone, so a weekly slot ignores clock
    changes."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="slots")
    school_class = models.ForeignKey(
        SchoolClass, models.CASCADE, null=True, blank=True, related_name="+"
    )
    """Set only if the slot is for one class's heats."""
    day = models.DateField(_("day"))
    time = models.TimeField(pgettext_lazy("of day", "time"))
    minutes = models.PositiveSmallIntegerField(_("minutes"), default=40)
    weekly = models.BooleanField(_("Every week, until it is finished"), default=False)
    most_rounds = models.PositiveSmallIntegerField(_("most rounds"), null=True, blank=True)
    room = models.CharField(_("room"), max_length=80, blank=True)

    class Meta:
        ordering = ["day", "time"]


class Holiday(Stretch):
    school = models.ForeignKey(School, models.CASCADE, related_name="holidays")


class Feed(models.Model):
    """The secret address of a school's calendar feed, since calendar apps cannot sign in."""

    school = models.OneToOneField(School, models.CASCADE, related_name="+")
    link = models.CharField(max_length=32, unique=True)
