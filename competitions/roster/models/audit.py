"""The audit log: who did what to children's records, and to the right to see them."""

from datetime import date, datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.classes import Pupil, SchoolClass
from competitions.roster.models.schools import School
from competitions.roster.models.staff import Staff


class Act(models.TextChoices):
    SIGNED_IN = "signed-in", _("Signed in")
    INVITED = "invited", _("Made an invitation")
    UNINVITED = "uninvited", _("Withdrew an invitation")
    JOINED = "joined", _("Accepted an invitation")
    ROLE_CHANGED = "role-changed", _("Changed a role")
    ACCOUNT_CLOSED = "account-closed", _("Closed an account")
    ACCOUNT_OPENED = "account-opened", _("Reopened an account")
    RESET_LINK = "reset-link", _("Made a link to reset a password")
    PASSWORD_SET = "password-set", _("Set a password")
    PROVIDER_CHANGED = "provider-changed", _("Changed how staff sign in")
    LINKED = "linked", _("Linked their account to the school’s provider")
    UNLINKED = "unlinked", _("Unlinked an account from the school’s provider")
    ADDRESS_REMOVED = "address-removed", _("Removed an account’s email address")
    APPROVED = "approved", _("Approved a request to join the staff")
    TEACHER_ADDED = "teacher-added", _("Gave a class a teacher")
    TEACHER_REMOVED = "teacher-removed", _("Took a teacher from a class")
    PASS_MADE = "pass-made", _("Made a supply teacher’s pass")
    PASS_ENDED = "pass-ended", _("Ended a supply teacher’s pass")
    SCHOOL_CHANGED = "school-changed", _("Changed the school’s settings")
    IMPORTED = "imported", _("Imported pupils")
    IMPORT_UNDONE = "import-undone", _("Undid an import")
    EXPORTED = "exported", _("Made an export")
    DOWNLOADED = "downloaded", _("Downloaded")
    CLASS_DELETED = "class-deleted", _("Deleted a class")
    PUPIL_CHANGED = "pupil-changed", _("Changed a pupil’s details")
    PUPIL_LEFT = "pupil-left", _("Took a pupil out of a class")
    PUPIL_MOVED = "pupil-moved", _("Put a pupil in a class")
    CARDS_SEEN = "cards-seen", _("Opened sign-in cards")
    CARD_REPLACED = "card-replaced", _("Replaced a sign-in card")
    CLASS_LINK_MADE = "class-link-made", _("Made a new link for a class")
    CLASS_LINK_ENDED = "class-link-ended", _("Turned off a class’s link")
    ICON_LINK_MADE = "icon-link-made", _("Made a new link for the tablets’ icon")
    ICON_LINK_ENDED = "icon-link-ended", _("Turned off the tablets’ icon")
    PUT_ON_ICON = "put-on-icon", _("Put a class’s practice on the tablets’ icon")
    TAKEN_OFF_ICON = "taken-off-icon", _("Took a class’s practice off the tablets’ icon")
    GUEST_LINK_MADE = "guest-link-made", _("Made a guest link to a tournament")
    GUEST_LINK_ENDED = "guest-link-ended", _("Stopped a guest link")
    HOME_CHANGED = "home-changed", _("Changed the settings for practice at home")
    HOME_LINKS_MADE = "home-links-made", _("Made home links")
    HOME_LINKS_SEEN = "home-links-seen", _("Opened home links")
    HOME_LINK_REPLACED = "home-link-replaced", _("Replaced a home link")
    RESULTS_MOVED = "results-moved", _("Moved a lesson’s results")
    MERGED = "merged", _("Merged two records of a pupil")
    RECORD_SHARED = "record-shared", _("Let another class have a pupil’s record")
    RECORD_WITHHELD = "record-withheld", _("Refused another class a pupil’s record")
    ARCHIVED = "archived", _("Archived a pupil")
    HELD = "held", _("Put a hold on a pupil’s record")
    RELEASED = "released", _("Lifted a hold")
    ERASED = "erased", _("Erased a pupil")
    SCHEDULE_CHANGED = "schedule-changed", _("Changed the retention schedule")
    EXPIRED = "expired", _("Deleted old answers, as scheduled")
    ROLLED_OVER = "rolled-over", _("Started a new year")
    ROLLOVER_UNDONE = "rollover-undone", _("Undid the new year")
    CONTEST_INVITED = "contest-invited", _("Invited schools to a contest")
    CONTEST_UNINVITED = "contest-uninvited", _("Took a school off a contest’s list")
    CONTEST_JOINED = "contest-joined", _("Joined another school’s contest")
    CONTEST_DECLINED = "contest-declined", _("Declined another school’s contest")
    CONTEST_LEFT = "contest-left", _("Left a contest between schools")
    CONTEST_LOADED = "contest-loaded", _("Loaded a file of a contest’s totals")
    TOKEN_MADE = "token-made", _("Made an API token")
    TOKEN_REVOKED = "token-revoked", _("Revoked an API token")
    TOKEN_USED = "token-used", _("Answered an API token’s first request of the day")
    TOKEN_IMPORTED = "token-imported", _("Took a roster from an API token")
    RESTORED = "restored", _("Restored a backup")


class AuditEntry(models.Model):
    """One logged action. It holds ids and no names, so an erasure need not edit the log."""

    school = models.ForeignKey(School, models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    """None for a command or a scheduled job."""
    act = models.CharField(max_length=20, choices=Act)
    staff = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    detail = models.CharField(max_length=60, blank=True)
    """A role, a format, a count, or an ISO date or time. Never anything that a person typed."""

    @property
    def shown_detail(self) -> object:
        """`detail` as a label, date or time, which a template can put in the reader's language."""
        if self.act in (Act.INVITED, Act.UNINVITED, Act.JOINED, Act.ROLE_CHANGED):
            return Staff.Role(self.detail).label
        if self.act == Act.PASS_MADE:
            return date.fromisoformat(self.detail)
        if self.act == Act.RESTORED:
            return datetime.fromisoformat(self.detail)
        if self.act in (Act.CONTEST_JOINED, Act.CONTEST_LEFT):
            # `detail` is the contest's id, which only the access ledger needs.
            return ""
        return self.detail


def audit(by: Staff | School, act: Act, detail: object = "", **about: models.Model | None) -> None:
    """Logs an action. `by` is the school if nobody is signed in.

    `about` may have `staff`, `pupil` and `school_class`.
    """
    actor, school_id = (by, by.school_id) if isinstance(by, Staff) else (None, by.pk)
    AuditEntry.objects.create(
        school_id=school_id, actor=actor, act=act, detail=str(detail)[:60], **about
    )
