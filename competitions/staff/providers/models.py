"""A school's provider, and the people from its domain who wait to be let in."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School


class Provider(models.Model):
    class Kind(models.TextChoices):
        GOOGLE = "google", "Google"
        MICROSOFT = "microsoft", "Microsoft"
        OTHER = "other", _("Another provider")

    school = models.OneToOneField(School, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=40)
    issuer = models.CharField(max_length=300)
    client_id = models.CharField(max_length=300)
    sealed_secret = models.TextField()
    domains = models.JSONField(default=list)
    """Whose addresses may ask to join. With none, only staff and invited people get in."""

    @property
    def start_address(self) -> str:
        return f"{settings.TABLET_URL}{reverse('provider-start', args=[self.school.uid])}"


def redirect_address(school: School) -> str:
    """The OAuth redirect URI. It differs by school, so no provider can answer for another."""
    return f"{settings.TABLET_URL}{reverse('provider-return', args=[school.uid])}"


def has_https_name() -> bool:
    return str(settings.TABLET_URL).startswith("https://")


def provider_of(school: School | int) -> Provider | None:
    """The school's provider, or None if it has none or the server has no HTTPS address."""
    found = Provider.objects.filter(school=school).select_related("school")
    return found.first() if has_https_name() else None


class Newcomer(models.Model):
    """A request to join the staff. It gives no access, since pupils often share the domain."""

    school = models.ForeignKey(School, models.CASCADE, related_name="newcomers")
    identity = models.CharField(max_length=80)
    name = models.CharField(max_length=120)
    email = models.EmailField()
    asked_at = models.DateTimeField(default=timezone.now)
