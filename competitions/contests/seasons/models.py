"""A season stores only which events it counts. Its points are worked out from their results."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School, Staff


class Season(models.Model):
    """It has either its days, or the `series` of one tournament whose age bands it adds up."""

    class Sides(models.TextChoices):
        HOUSES = "houses", _("Houses")
        CLASSES = "classes", _("Classes")

    school = models.ForeignKey(School, models.CASCADE, related_name="seasons")
    organiser = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    name = models.CharField(_("name"), max_length=80)
    sides = models.CharField(_("who competes"), max_length=20, choices=Sides, default=Sides.HOUSES)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    series = models.UUIDField(null=True, unique=True)
    chosen = models.JSONField(default=dict)
    """By an event's key, whether it counts, where a teacher has said so."""
    show_standings = models.BooleanField(_("Show it on the hall display"), default=True)
