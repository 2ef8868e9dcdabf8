"""A token, and the requests that were made with it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.roster.models import School, Staff
from competitions.roster.models.classes import LONGEST_NAME


class Scope(models.TextChoices):
    PUPILS = "pupils", _("Read classes and pupils")
    RESULTS = "results", _("Read each pupil’s results and progress")
    COMPETITIONS = "competitions", _("Read tournaments and contests")
    ROSTER = "roster", _("Import rosters")


READING = (Scope.PUPILS, Scope.RESULTS, Scope.COMPETITIONS)


class ApiToken(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=LONGEST_NAME)
    token_hash = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField(default=list)
    made_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    """None if a command made it."""
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    @property
    def is_orphaned(self) -> bool:
        """Whether its maker, who has seen the secret, is no longer an active administrator."""
        maker = self.made_by
        return maker is not None and not (maker.is_active and maker.is_administrator)

    @property
    def works(self) -> bool:
        return self.revoked_at is None and not self.is_orphaned

    @property
    def scope_labels(self) -> list[StrOrPromise]:
        return [Scope(each).label for each in self.scopes]


class ApiCall(models.Model):
    """One logged request: ids, days and counts, but no names. The throttle counts these rows."""

    token = models.ForeignKey(ApiToken, models.CASCADE, related_name="calls", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=45)
    asked = models.CharField(max_length=255)
    """The method, the path, and the parameters that cannot hold a name."""
    status = models.PositiveSmallIntegerField(null=True)
    """None until it has been answered."""
    error = models.CharField(max_length=30, blank=True)
    counts = models.JSONField(default=dict)
    """The `rows` that were read, or what an import `created`, `joined`, `left` and `changed`."""

    class Meta:
        indexes = [models.Index(name="token_calls", fields=["token", "at"])]
