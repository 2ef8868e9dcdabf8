"""Inviting a school, and the link that its teacher uses in place of an account."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.roster.models import Act, School, Staff, audit
from competitions.roster.names import plain_words
from competitions.tournaments.access import organises
from competitions.tournaments.models import Tournament, Visit
from competitions.tournaments.record import tell_lobbies
from competitions.tournaments.visitors.team_names import take_names_out_of_teams
from competitions.web.errors import Cannot
from competitions.web.tokens import hashed, new_token

LINK_LASTS = timedelta(days=90)
MOST_VISITS = 20
"""To one tournament."""


def objection_to_visitors(tournament: Tournament) -> str:
    if tournament.kind == Tournament.Kind.HOUSES:
        return _(
            "Visitors are in none of your houses. To play another school, make a tournament of "
            "pairs, pupils, teams or classes."
        )
    if not tournament.is_open:
        return _("This tournament is over, so no school can be invited.")
    if tournament.visits.count() >= MOST_VISITS:
        return _("A tournament takes at most %(most)s visiting schools.") % {"most": MOST_VISITS}
    return ""


def invite_school(tournament: Tournament, name: str, by: Staff) -> Visit:
    """Call with the tournament locked. The visit has no link yet."""
    if objection := objection_to_visitors(tournament):
        raise Cannot(objection)
    if plain_words(name) in [plain_words(each.name) for each in tournament.classes.all()]:
        raise Cannot(_("%(name)s is in this tournament already.") % {"name": name})
    host = tournament.school
    school = School.objects.create(
        host=host, name=name, time_zone=host.time_zone, language=host.language
    )
    theirs = school.classes.create(name=name, grade=tournament.grade, rewards=False)
    tournament.classes.add(theirs)
    visit = tournament.visits.create(
        school_class=theirs, made_by=by, expires_at=timezone.now() + LINK_LASTS
    )
    take_names_out_of_teams(tournament)
    Lesson.objects.filter(lobby__tournament=tournament, ended_at=None).update(lobby_visitors=True)
    tell_lobbies(tournament)
    return visit


def new_link(visit: Visit, by: Staff) -> str:
    """Returns its path, which is not stored. Any earlier link stops working."""
    if visit.cleared:
        raise Cannot(_("These visitors have been cleared away. Only their results are left."))
    token = new_token()
    visit.token_hash, visit.made_by = hashed(token), by
    visit.expires_at = timezone.now() + LINK_LASTS
    visit.save()
    audit(by, Act.GUEST_LINK_MADE)
    return reverse("guest", args=[token])


def stop_link(visit: Visit, by: Staff | School) -> None:
    if visit.token_hash:
        visit.token_hash = ""
        visit.save()
        audit(by, Act.GUEST_LINK_ENDED)


def link_works(visit: Visit) -> bool:
    """Whoever made the link has seen it, so it stops working if they lose the right to make one."""
    maker = visit.made_by
    in_date = bool(visit.token_hash) and visit.expires_at > timezone.now()
    return in_date and maker.may_sign_in and organises(maker, visit.tournament)


def visits() -> QuerySet[Visit]:
    return Visit.objects.select_related("tournament__school", "school_class__school", "made_by")


def visit_for(token: str) -> Visit | None:
    return next(filter(link_works, visits().filter(token_hash=hashed(token))), None)
