"""A class's part in a contest: starting a game that counts, or turning down a challenge."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from competitions.contests.access import get_contest
from competitions.contests.creating import call_off, change
from competitions.contests.finding import is_a_challenge
from competitions.contests.models import Contest, SideDay
from competitions.contests.sides import classes_in, todays_sides
from competitions.matches.levels.choices import chosen_skills
from competitions.pages.lessons import begin
from competitions.pages.teaching import GAME_FOR
from competitions.roster.access import classes_of, staff_of
from competitions.roster.models import SchoolClass, Staff
from competitions.roster.models.classes import Classes
from competitions.skills.catalogue import SKILLS
from competitions.web.errors import Cannot
from games.options import skill_keys

FIRST_TABLES = ("times-2", "times-5", "times-10")
TABLES_BY_GRADE = {
    **dict.fromkeys("K1", FIRST_TABLES),
    "2": (*FIRST_TABLES, "times-3", "times-4", "times-8"),
}
"""The tables that England's curriculum has taught by each grade. Older classes get them all."""


def own_classes(staff: Staff, contest: Contest) -> Classes:
    """Those in the contest whose children they may see, of any year."""
    return classes_of(staff).filter(pk__in=classes_in(contest, staff.school).values("pk"))


def challenged_classes(staff: Staff, contest: Contest) -> list[SchoolClass]:
    """Their classes that were entered by someone who does not teach them."""
    by = contest.organiser
    if by is None or not is_a_challenge(contest):
        return []
    ours = own_classes(staff, contest).filter(teachings__staff=staff)
    return list(ours.exclude(pk__in=by.teachings.values("school_class")))


@require_POST
def take_part(request: HttpRequest, contest_id: int, class_id: int) -> HttpResponse:
    staff, contest = staff_of(request), get_contest(request, contest_id)
    ours = get_object_or_404(own_classes(staff, contest).current(), pk=class_id)
    try:
        if "leave" not in request.POST:
            return _play(request, contest, ours)
        _leave(staff, contest, ours)
        messages.success(request, _("%(name)s is out of this contest.") % {"name": ours.name})
    except Cannot as refusal:
        messages.warning(request, str(refusal))
    return redirect("contest", contest.pk)


def _play(request: HttpRequest, contest: Contest, ours: SchoolClass) -> HttpResponse:
    """Opens the class's lesson, with a game that counts already chosen."""
    if not contest.is_open:
        raise Cannot(_("This contest is not under way, so a game now would not count."))
    lesson = begin(request, ours)
    if lesson.rehearsal:
        messages.warning(request, _("A rehearsal records no answers. End it first."))
    start, end = contest.hours_on(ours.school.today(), ours.school)
    if not start <= timezone.now() < end:
        messages.warning(
            request, _("It is outside the contest’s hours, so play now does not count.")
        )
    subject = SKILLS[contest.skills[0]].subject if contest.skills else contest.subject
    query = {"game": GAME_FOR[subject]} if subject in GAME_FOR else {}
    if contest.skills:
        query["skill"] = ",".join(_skills_for(ours, contest, subject))
    return redirect(reverse("lesson", args=[lesson.pk], query=query))


def _skills_for(ours: SchoolClass, contest: Contest, subject: str) -> list[str]:
    """Of the contest's skills, those that the class is working on, or else that suit its age."""
    chosen = chosen_skills(ours, "spelling" if subject == "spelling" else "arithmetic").for_class
    for suited in (skill_keys(chosen), TABLES_BY_GRADE.get(ours.grade, ())):
        if skills := [key for key in contest.skills if key in suited]:
            return skills
    return list(contest.skills)


def _leave(staff: Staff, contest: Contest, ours: SchoolClass) -> None:
    if ours not in challenged_classes(staff, contest):
        raise Cannot(_("Ask whoever set this contest up to take your class out."))
    rest = list(contest.classes.exclude(pk=ours.pk))
    if sum(side.school_class_id != ours.pk for side in todays_sides(contest)) < 2:
        call_off(contest)
        contest.classes.set(rest)
    else:
        # A side that has days would stay on the board.
        SideDay.objects.filter(side__contest=contest, group=ours.pk).delete()
        change(contest, rest)
