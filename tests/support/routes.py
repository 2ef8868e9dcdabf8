"""Lists every route, and builds a real path for each."""

import re
from datetime import timedelta

from django.urls import get_resolver

from competitions.api.tokens import make_token
from competitions.backups.stored import new_path
from competitions.contests.between.membership import invite_by_file
from competitions.contests.creating import create, draft
from competitions.contests.running import advance
from competitions.enrolling.plan import Choices
from competitions.exports.making import ask_for
from competitions.exports.scope import ExportScope
from competitions.office.importing import ask_for_import
from competitions.pages.health import PROBES
from competitions.plans.calendar import put_on_day
from competitions.plans.keeping import new_plan
from competitions.roster.models import Invitation, Logo
from competitions.roster_files.reader import Listed, Roster
from competitions.staff.links import invite
from competitions.words.models import Language
from games.words.letters import ENGLISH
from tests.support.office import pupils_of
from tests.support.planning import PRACTICE, game_step


def _routes(patterns, start=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from _routes(each.url_patterns, start + str(each.pattern))
        else:
            yield start + str(each.pattern)


ROUTES = [*_routes(get_resolver().url_patterns), *(path[1:] for path in PROBES)]


def addresses(lesson, cup, administrator):
    """Each route's path for this lesson, tournament and school. Creates the rows that they need."""
    ours, school = lesson.school_class, lesson.school
    first, second = pupils_of(ours)[:2]
    invitation = Invitation(school=school, name="Guest")
    invite(invitation, administrator)
    imported = ask_for_import(administrator, Roster([Listed(1, "Newcomer")]), Choices())
    exported = ask_for(lesson.teacher, "results", ExportScope(school, [ours]))
    Logo.objects.get_or_create(school=school, png=b"")
    backup = new_path("by-hand")
    backup.write_bytes(b"")
    plan = new_plan(administrator, "Tables", 30, [game_step("slap-match"), PRACTICE], shared=True)
    contest = draft("class-against-class", school, administrator, first_day=school.today())
    contest.last_day = contest.first_day + timedelta(days=4)
    contest.save()
    advance(contest)
    days = {"first_day": school.today(), "last_day": school.today()}
    season = school.seasons.create(organiser=administrator, name="Cup", **days)
    league = draft("spelling-league", school, administrator, between="schools")
    league.first_day, league.last_day = school.today(), school.today() + timedelta(2)
    invite_by_file(create(league), ["Far School"], administrator)
    values = {
        "token_id": make_token(administrator, f"Script {season.pk}", ["pupils"])[0].pk,
        "season_id": season.pk,
        "contest_id": contest.pk,
        "side_id": contest.sides.get(school_class=ours).pk,
        "plan_id": plan.pk,
        "key": plan.key,
        "planned_id": put_on_day(plan, ours, school.today(), None, administrator).pk,
        "half_term": "2-numbers",
        "class_id": ours.pk,
        "lesson_id": lesson.pk,
        "pupil_id": first.pk,
        "other_id": second.pk,
        "group_id": ours.pupil_groups.get_or_create(name="Greens")[0].pk,
        "list_id": ours.spelling_lists.create(words=["cake", "their"]).pk,
        "table": "results",
        "tournament_id": cup.pk,
        "round_id": cup.row.rounds.first().pk,
        "entrant_id": cup.seeds[1],
        "fixture_id": cup.fixtures()[0].pk,
        "sheet": "fixtures",
        "language_id": Language.objects.create(school=school, letters=ENGLISH).pk,
        "staff_id": lesson.teacher_id,
        "invitation_id": invitation.pk,
        "school_uid": school.uid,
        "newcomer_id": school.newcomers.create(name="Jo", email="jo@hill.example").pk,
        "import_id": school.imports.latest("pk").pk,
        "name": backup.stem,
        "reader": "teachers",
        "subject": "lessons",
        "picture": "tablet",
        **dict.fromkeys(("token", "link", "card"), "unknown"),
    }

    def path(route):
        known = values | {"uid": (exported if route.startswith("exports") else imported).uid}
        if route.startswith("contests/<int:contest_id>/schools/"):
            known["contest_id"] = league.pk
        filled = re.sub(r"<\w+:(\w+)>", lambda found: str(known[found[1]]), route)
        return f"/{filled}?fact=3+%2B+4" if route.endswith("/fact/") else f"/{filled}"

    return {route: path(route) for route in ROUTES}
