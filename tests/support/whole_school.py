"""Builds a school of any size with every sort of tournament, and lists visits to its pages."""

import random
import re
from datetime import time, timedelta
from itertools import cycle, product

from django.test import Client
from django.utils import timezone

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import open_lesson
from competitions.matches.models import Seat, Sitting
from competitions.matches.results import store_results
from competitions.matches.starting import end_lesson, usual_options
from competitions.matches.typed_results import typed_match
from competitions.office.next_year import draft_for
from competitions.office.rollover import roll_over
from competitions.reports.models import Display
from competitions.roster.grouping import start_classes
from competitions.roster.models import (
    Act,
    AuditEntry,
    Enrolment,
    Invitation,
    Pupil,
    SchoolClass,
    Staff,
    Teaching,
)
from competitions.roster.models.classes import Grade
from competitions.staff.links import invite, make_pass, reset_path
from competitions.tournaments.entrants import candidates, enter, line_ups
from competitions.tournaments.forms import usual_tie_breaks
from competitions.tournaments.lobbies import open_lobby
from competitions.tournaments.models import Change, Feed, Fixture, Placing, Round, Tournament
from competitions.tournaments.record import game_of
from competitions.tournaments.rounds import (
    close,
    current_rounds,
    event_for,
    plan_rounds,
    store_draw,
    tables_for,
)
from games.registry import GAMES
from tests.support.cup import Cup
from tests.support.office import client_for
from tests.support.own import give_link
from tests.support.routes import addresses
from tests.support.school import pair_ids, put_on_tablets

STATES = ("planned", "drawn", "in a lobby", "finished", "cancelled")
CUP, CLASS = "tournaments/<int:tournament_id>/", "classes/<int:class_id>/"
SHEETS = ("fixtures", "score-sheets", "standings", "certificates")
REPORTS = ("arithmetic", "spelling", "standards", "families", "leaderboard", "next")
# By route, the query strings that make a page show something else.
QUERIES = {
    CUP: ["part"],
    "boards/": ["period=all"],
    "school/reports/": ["period=all"],
    "school/pupils/": ["q=Given1", "show=alike"],
    "lessons/<int:lesson_id>/": ["game=educator-bonus"],
    **{f"{CLASS}{each}/": ["period=all"] for each in REPORTS},
}


def add_classes(school, sizes):
    """Adds a class of each size, with a teacher, pairs and teams, and pupils shared
    among houses.
    """
    first, today = school.classes.count(), school.today()
    if not school.houses.exists():
        for name in ("fox", "whale", "frog", "owl"):
            school.houses.create(name=name.title(), mascot=name, colour="red")
    houses, numbers = cycle(school.houses.all()), range(first, first + len(sizes))
    grades = {n: Grade.values[(n + 3) % len(Grade.values)] for n in numbers}
    classes = SchoolClass.objects.bulk_create(
        SchoolClass(school=school, name=f"{grade}-{n:03}", grade=grade)
        for n, grade in grades.items()
    )
    teachers = Staff.objects.bulk_create(
        Staff(school=school, username=f"teacher-{school.pk}-{n}", name=f"Teacher {n:03}")
        for n in numbers
    )
    Teaching.objects.bulk_create(
        Teaching(staff=staff, school_class=ours)
        for staff, ours in zip(teachers, classes, strict=True)
    )
    pupils = {
        ours: [
            Pupil(
                school=school,
                given=f"Given{(n * 29 + place) % 400}",
                family=f"Family{n}x{place}",
                picture=place,
                house=next(houses),
            )
            for place in range(size)
        ]
        for n, ours, size in zip(numbers, classes, sizes, strict=True)
    }
    Pupil.objects.bulk_create(each for theirs in pupils.values() for each in theirs)
    start_classes(
        {
            ours: [Enrolment(pupil=each, school_class=ours, joined_on=today) for each in theirs]
            for ours, theirs in pupils.items()
        }
    )
    AuditEntry.objects.bulk_create(
        AuditEntry(school=school, actor=staff, act=Act.PUPIL_MOVED, pupil=p[0], school_class=ours)
        for staff, (ours, p) in zip(teachers, pupils.items(), strict=True)
    )
    return classes


def add_tournament(organiser, classes, kind, shape, state, played=1, most=None):
    """Adds a weekly tournament. Unless it is planned or finished, `played` rounds are over."""
    school, game = organiser.school, GAMES["educator-bonus" if shape == "heats" else "slap-match"]
    made = Tournament(school=school, organiser=organiser, kind=kind, format=shape, grade="2")
    made.name = f"{len(classes)} classes, {kind}, {shape}, {state}"
    made.games = [{"game": game.slug, "options": usual_options(game, "2", school)}]
    made.tie_breaks = usual_tie_breaks(made)
    made.save()
    made.classes.set(classes)
    enter(made, candidates(kind, classes)[:most], by_level=False)
    day, hour = school.today() + timedelta(days=1 + made.pk % 5), time(9 + made.pk // 5 % 6)
    made.slots.create(day=day, time=hour, weekly=True, most_rounds=2, room=f"Room {made.pk % 7}")
    plan_rounds(made)
    if state == "planned":
        return made
    while (rounds := current_rounds(made)) and (state == "finished" or rounds[0].number <= played):
        _draw(rounds[0])
        _settle(rounds[0], organiser)
    if state == "cancelled":
        made.status = Tournament.Status.CANCELLED
        made.save()
    for each in current_rounds(made):
        if state == "in a lobby":
            open_lobby(each, by_hand=True)
        _draw(each)
    return made


def _draw(planned):
    event = event_for(planned)
    planned.here = sorted(event.active)
    store_draw(planned, event.active, tables_for(planned, event, planned.here))


def _settle(playing, author):
    """Gives a round random results. All its seats go in one match, which is much
    quicker to store.
    """
    tournament, now = playing.tournament, timezone.now()
    fixtures = playing.fixtures.filter(status=Fixture.Status.WAITING)
    Change.objects.bulk_create(
        Change(tournament=tournament, author=author, action="typed", round=playing, fixture=each)
        for each in fixtures
    )
    placings = list(Placing.objects.filter(fixture__in=fixtures))
    match = typed_match(*game_of(tournament, playing.number), 1, now)
    seats = Seat.objects.bulk_create(Seat(match=match, index=n) for n in range(len(placings)))
    seated, taken = dict(zip(placings, seats, strict=True)), {}
    for each in random.Random(playing.number).sample(placings, len(placings)):
        each.place = taken[each.fixture_id] = taken.get(each.fixture_id, 0) + 1
    Placing.objects.bulk_update(placings, ["place"], batch_size=100)
    link, sides = Placing.seats.through, line_ups(tournament, playing.school_class_id)
    link.objects.bulk_create(link(placing=each, seat=seat) for each, seat in seated.items())
    Sitting.objects.bulk_create(
        Sitting.of(seat, one) for each, seat in seated.items() for one in sides[each.entrant_id]
    )
    store_results(match.pk, {seat.pk: (each.place, 0) for each, seat in seated.items()}, now)
    fixtures.update(status=Fixture.Status.PLAYED)
    close(playing)


def sorts():
    """Every possible (kind of entrant, format, state), in a fixed shuffled order."""
    every = product(Tournament.Kind.values, Tournament.Format.values, STATES)
    possible = [
        each for each in every if each[1] != "heats" or each[0] not in ("classes", "houses")
    ]
    return random.Random(1).sample(possible, len(possible))


class Tour:
    """Yields pages to visit, as (name, client, path). A page's name is the same in any school."""

    def __init__(self, administrator, ours, tournament):
        """`ours` is a class in `tournament`, which has had a draw."""
        school, teacher = administrator.school, ours.teachings.first().staff
        self._administrator, self._lesson = administrator, open_lesson(ours, teacher)
        self._paths = addresses(self._lesson, Cup.of(administrator, tournament), administrator)
        self._staff = {"administrator": client_for(administrator), "teacher": client_for(teacher)}
        self._tablet = Client()
        pair = pair_ids(ours)[0]
        ((_device, cookie),) = put_on_tablets(self._lesson, [pair])
        self._tablet.cookies[TABLET_COOKIE] = cookie
        link = f"school-{school.pk}"
        Display.objects.create(school=school, link=link, covers=Display.Covers.TERM)
        Feed.objects.create(school=school, link=link)
        school.icon_link, ours.on_icon = link, True
        school.save(update_fields=["icon_link"])
        ours.save(update_fields=["on_icon"])
        guest = Invitation(school=school, name="Guest")
        self._links = {
            "hall/<slug:link>/": f"/hall/{link}/",
            "calendar/<slug:link>.ics": f"/calendar/{link}.ics",
            "join/<slug:link>/": f"/join/{self._lesson.link}/",
            "card/<slug:card>/": f"/card/{ours.enrolled().first().pupil.card}/",
            "class/<slug:link>/": give_link(ours),
            **{f"icon/<slug:link>/{each}": f"/icon/{link}/{each}" for each in ("", "now/")},
            "icon/<slug:link>/classes/<int:class_id>/": f"/icon/{link}/classes/{ours.pk}/",
            "invitation/<slug:token>/": invite(guest, administrator),
            "pass/<slug:token>/": make_pass(ours, "Cover", school.today(), teacher)[1],
            "reset/<int:staff_id>/<slug:token>/": reset_path(administrator),
            **{each: f"/{each}" for each in ("play/", "sign-in/")},
            "play/progress/": f"/play/progress/?pupil={pair[0]}",
        }

    def _visits(self, paths, state="", roles=("administrator",)):
        for (route, path), role in product(paths.items(), roles):
            for query in ("", *(f"?{each}" for each in QUERIES.get(route, ()))):
                short = re.sub(r"<\w+:(\w+?)(_id)?>", r"<\1>", route)
                name = ", ".join(filter(None, (f"/{short}{query}", role, state)))
                yield name, self._staff.get(role, self._tablet), path + query

    def everywhere(self, roles=("administrator", "teacher")):
        yield from self._visits(self._paths, roles=roles)
        yield from self._visits(self._links, roles=["public"])

    def of_class(self, other, state):
        ours, theirs = (f"/classes/{each.pk}/" for each in (self._lesson.school_class, other))
        paths = {r: p.replace(ours, theirs) for r, p in self._paths.items() if r.startswith(CLASS)}
        return self._visits({r: p for r, p in paths.items() if "pupil_id" not in r}, state)

    def of_tournament(self, tournament, state):
        drawn = tournament.rounds.filter(status__in=Round.DRAWN).last()
        rows = {
            "tournament_id": tournament,
            "round_id": drawn,
            "entrant_id": tournament.entrants.first(),
            "fixture_id": drawn and drawn.fixtures.first(),
        }
        paths = {}
        for route, sheet in product(self._paths, SHEETS):
            route = route.replace("<slug:sheet>", sheet)
            if route.startswith(CUP) and all(rows[n] for n in re.findall(r":(\w+)>", route)):
                paths[route] = "/" + re.sub(r"<int:(\w+)>", lambda f: str(rows[f[1]].pk), route)
        if lobby := tournament.lobbies.last():
            for ending in ("", "?part", "projector/", "board/"):
                paths[f"lessons/<lobby>/{ending}"] = f"/lessons/{lobby.lesson_id}/{ending}"
        return self._visits(paths, state)

    def into_the_new_year(self):
        """Yields the pages before and after the new year. It changes the school, so
        call it last.
        """
        school = self._administrator.school
        whole = {r: p for r, p in self._paths.items() if "<" not in r or "school/year/" in r}
        draft = draft_for(school)
        draft.save()
        yield from self._visits({r: p for r, p in whole.items() if "year" in r}, "with a plan")
        self.clear_the_way()
        roll_over(draft.pk, self._administrator)
        yield from self._visits(whole, "in the new year")

    def clear_the_way(self):
        """Ends the tournaments and lessons that would block the new year."""
        school = self._administrator.school
        school.tournaments.exclude(status="finished").update(status="cancelled")
        for each in school.lessons.filter(ended_at=None):
            end_lesson(each)
