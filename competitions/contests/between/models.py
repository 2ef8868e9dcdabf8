"""Which schools are in a contest, and how far their totals have come."""

from uuid import uuid4

from django.db import models

from competitions.contests.models import Contest, Side
from competitions.roster.models import School

MOST_SCHOOLS = 40
"""In one contest, with its host and those that have yet to answer."""
FEWEST_PLAYERS = 3
"""A class's day with fewer is left out, so that no total is one child's."""


class Sharing(models.Model):
    """One window of a contest to which another school has been invited."""

    contest = models.OneToOneField(Contest, models.CASCADE, related_name="sharing")
    series = models.UUIDField(default=uuid4, db_index=True)
    """The same for all its windows, on every server."""
    by_files = models.BooleanField(default=False)
    """Whether a school on another server has ever been in it."""
    is_copy = models.BooleanField(default=False)
    """Set up from the host's file. `Contest.school` is then the school that loaded it."""


class ContestSchool(models.Model):
    """A school in one window. The row stays after it leaves, so no old file brings it back."""

    class State(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"
        JOINED = "joined"
        LEFT = "left"

    ACTIVE = (State.INVITED, State.JOINED)

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="schools")
    uid = models.UUIDField(default=uuid4)
    """The school's id in files. It is made for this contest, and means nothing outside it."""
    name = models.CharField(max_length=120)
    """As the host typed it, until a school on this server accepts."""
    state = models.CharField(max_length=10, choices=State, default=State.JOINED)
    is_host = models.BooleanField(default=False)
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="+")
    """None for an invitation, and for a school on another server."""
    side = models.OneToOneField(Side, models.SET_NULL, null=True, related_name="+")
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    """The hash of the invitation link's token, until the invitation is answered."""
    counted_at = models.DateTimeField(null=True)
    """When the totals that came by file were counted, by their own server's clock."""
    mark = models.CharField(max_length=16, blank=True)
    """`sending.mark_of`, from its files. A change shows that two schools joined under one name."""

    class Meta:
        ordering = ["-is_host", "name", "pk"]
        constraints = [models.UniqueConstraint("contest", "uid", name="one_contest_school")]

    @property
    def is_in(self) -> bool:
        return self.state == self.State.JOINED

    @property
    def is_remote(self) -> bool:
        """Whether it plays on another server."""
        return self.is_in and self.school_id is None
