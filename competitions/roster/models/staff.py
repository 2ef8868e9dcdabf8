"""Staff accounts, invitations, and the failed attempts that rate limits count."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.schools import School


class StaffManager(BaseUserManager["Staff"]):
    def get_by_natural_key(self, username: str | None) -> "Staff":
        return self.get(username=Staff.normalize_username(username or ""))


class Staff(AbstractBaseUser):
    """The only kind of user. Pupils never have accounts."""

    class Role(models.TextChoices):
        TEACHER = "teacher", _("Teacher")
        COORDINATOR = "coordinator", _("Coordinator")
        ADMINISTRATOR = "administrator", _("Administrator")
        SUPPLY = "supply", _("Supply teacher")

    school = models.ForeignKey(School, models.CASCADE, related_name="staff")
    username = models.CharField(_("username or email"), max_length=150, unique=True)
    name = models.CharField(_("your name"), max_length=120)
    email = models.EmailField(_("email"), blank=True)
    role = models.CharField(_("role"), max_length=20, choices=Role, default=Role.TEACHER)
    is_active = models.BooleanField(default=True)
    pass_hash = models.CharField(max_length=64, blank=True, db_index=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    """A supply teacher has no password, but a link that signs them in until this time."""
    identity = models.CharField(max_length=80, blank=True, db_default="", default="")
    """Their `Person.identity` at the school's sign-in provider, once they have used it."""

    objects: ClassVar[StaffManager] = StaffManager()

    USERNAME_FIELD = "username"

    @property
    def is_administrator(self) -> bool:
        return self.role == self.Role.ADMINISTRATOR

    @property
    def coordinates(self) -> bool:
        """Whether they may run competitions across the whole school."""
        return self.role in (self.Role.ADMINISTRATOR, self.Role.COORDINATOR)

    @property
    def is_supply(self) -> bool:
        return self.role == self.Role.SUPPLY

    @property
    def may_sign_in(self) -> bool:
        return self.is_active and not (self.expires_at and self.expires_at <= timezone.now())

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Tablets capitalise the first letter of whatever is typed."""
        return super().normalize_username(username).strip().lower()


ACCOUNT_ROLES = [each for each in Staff.Role.choices if each[0] != Staff.Role.SUPPLY]


class Invitation(models.Model):
    """A link that makes one account, and is then deleted."""

    school = models.ForeignKey(School, models.CASCADE, related_name="invitations")
    token_hash = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("their name"), max_length=120)
    email = models.EmailField(_("their email address"), blank=True, db_default="", default="")
    role = models.CharField(
        _("role"), max_length=20, choices=ACCOUNT_ROLES, default=Staff.Role.TEACHER
    )
    classes = models.ManyToManyField("competitions.SchoolClass", related_name="+", blank=True)
    expires_at = models.DateTimeField()
    made_by = models.ForeignKey(Staff, models.SET_NULL, null=True, blank=True, related_name="+")
    """None if a command made it, or if it dates from version 1. Such a link runs its 14 days."""


class Guess(models.Model):
    """A recent wrong password or lesson code. The key is a keyed hash of who guessed."""

    key = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["key", "at"])]
