"""How long a school keeps things."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School

MONTHS = [
    (1, _("1 month")),
    (3, _("3 months")),
    (6, _("6 months")),
    (12, _("1 year")),
    (24, _("2 years")),
    (60, _("5 years")),
    (0, _("Until we delete them")),
]


class RetentionSchedule(models.Model):
    """Limits in months, with 0 for none. The defaults delete nothing that a report shows."""

    school = models.OneToOneField(School, models.CASCADE, related_name="+")
    leavers = models.PositiveSmallIntegerField(_("archived pupils"), choices=MONTHS, default=0)
    answers = models.PositiveSmallIntegerField(
        _("answers and absences"), choices=MONTHS[2:], default=0
    )
    moves = models.PositiveSmallIntegerField(_("the moves of games"), choices=MONTHS, default=3)
    audit = models.PositiveSmallIntegerField(_("the audit log"), choices=MONTHS[3:], default=24)
