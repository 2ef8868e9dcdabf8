"""The school's hall display, teachers' comments for families, and scores from paper."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import Pupil, School, SchoolClass


class Display(models.Model):
    """The hall display's settings. Its screen cannot stay signed in, so `link` is its password."""

    class Covers(models.TextChoices):
        WEEK = "week", _("This week")
        TERM = "term", _("This term")

    school = models.OneToOneField(School, models.CASCADE, related_name="+")
    link = models.CharField(max_length=32, unique=True)
    on = models.BooleanField(_("The hall display is on"), default=True)
    covers = models.CharField(_("it covers"), max_length=10, choices=Covers, default=Covers.WEEK)
    top = models.PositiveSmallIntegerField(
        _("places shown"), choices=[(n, str(n)) for n in (3, 5, 6, 8, 10)], default=5
    )
    aliases = models.BooleanField(_("Use picture names, not real ones"), default=True)
    honours = models.BooleanField(_("Honour improving, accuracy and having a go"), default=True)


class Comment(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="comments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="comments")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "school_class", name="one_comment")]


class PaperScore(models.Model):
    """A tables check that was taken on paper. One taken on a tablet is scored from its answers."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="paper_scores")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="paper_scores")
    day = models.DateField()
    right = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "day", name="one_paper_score")]
