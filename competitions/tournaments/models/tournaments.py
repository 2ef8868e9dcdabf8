"""A tournament, its rules, and who is in it."""

from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.matches.models import Match
from competitions.roster.models import House, Pupil, School, SchoolClass, Staff, Team
from competitions.roster.models.classes import Grade
from competitions.web.tokens import new_token

MOST_ENTRANTS = 1000


class Tournament(models.Model):
    """One age band of a tournament. Bands that were set up together share a `series`."""

    class Kind(models.TextChoices):
        PAIRS = "pairs", _("Pairs")
        PUPILS = "pupils", _("Pupils")
        TEAMS = "teams", _("Teams")
        CLASSES = "classes", _("Classes")
        HOUSES = "houses", _("Houses")

    class Format(models.TextChoices):
        MIXER = "mixer", _("Mixer")
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round-robin", _("Round robin")
        KNOCKOUT = "knockout", _("Knockout")
        GROUPS = "groups", _("Groups, then finals")
        HEATS = "heats", _("Class heats, then a final")

    class Status(models.TextChoices):
        PLANNED = "planned", _("Not started")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Called off")

    school = models.ForeignKey(School, models.CASCADE, related_name="tournaments")
    organiser = models.ForeignKey(Staff, models.PROTECT, related_name="tournaments")
    name = models.CharField(_("name"), max_length=80)
    series = models.UUIDField(default=uuid4)
    band = models.CharField(max_length=40, blank=True)
    classes = models.ManyToManyField(SchoolClass, related_name="tournaments")
    kind = models.CharField(_("who competes"), max_length=20, choices=Kind, default=Kind.PAIRS)
    status = models.CharField(max_length=20, choices=Status, default=Status.PLANNED)

    # These freeze when the first round is drawn.
    format = models.CharField(_("format"), max_length=20, choices=Format, default=Format.MIXER)
    grade = models.CharField(_("level"), max_length=1, choices=Grade)
    games = models.JSONField()
    """A list of dicts with `game` and `options`. The rounds cycle through them."""
    round_count = models.PositiveSmallIntegerField(default=4)
    table_size = models.PositiveSmallIntegerField(default=4)
    double = models.BooleanField(default=False)
    tie_breaks = models.JSONField()
    team_format = models.CharField(max_length=20, choices=Match.Format, default=Match.Format.ANYONE)
    seed = models.CharField(max_length=32, default=new_token)

    automatic = models.BooleanField(default=True)
    """Whether a round starts by itself once its children are ready."""
    show_standings = models.BooleanField(_("Show the top few to the children"), default=True)
    aliases = models.BooleanField(_("Use picture names on boards, not real ones"), default=True)

    @property
    def title(self) -> str:
        return f"{self.name} · {self.band}" if self.band else self.name

    @property
    def is_open(self) -> bool:
        return self.status in (self.Status.PLANNED, self.Status.RUNNING)

    @property
    def has_crowds(self) -> bool:
        """Whether entrants are classes or houses, which play each fixture as several matches."""
        return self.kind in (self.Kind.CLASSES, self.Kind.HOUSES)


class Entrant(models.Model):
    """One side. A team, class or house keeps the name, emoji and colour that it entered with. A
    pair or a pupil has none, and is named after its members."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    seed = models.PositiveSmallIntegerField()
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="+")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="entrants")
    name = models.CharField(max_length=80, blank=True)
    emoji = models.CharField(max_length=16, blank=True)
    colour = models.CharField(max_length=20, blank=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint("tournament", "seed", name="one_seed")]


class Member(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="entries")
    playing = models.BooleanField(default=True)
    """False once they have been substituted, erased, or left out at the first draw."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("entrant", "pupil", name="member_once")]
