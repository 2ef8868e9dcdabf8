"""The name, mascot and colour that teams and houses both have."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.mascots import MASCOTS


class Badged(models.Model):
    name = models.CharField(_("name"), max_length=80)
    mascot = models.CharField(max_length=20)
    colour = models.CharField(max_length=20)

    class Meta:
        abstract = True

    @property
    def emoji(self) -> str:
        return MASCOTS[self.mascot].emoji
