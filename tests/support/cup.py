"""Creates and runs a tournament through its pages, with Django's test client."""

import re

from django.test import Client

from competitions.lessons.joining import planned_partners
from competitions.live import snapshot
from competitions.matches.log import LogContext, append
from competitions.matches.models import Match
from competitions.tasks import run_tournaments
from competitions.tournaments.models import Fixture, Tournament
from competitions.tournaments.record import drawn_fixtures
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.showing import Showing
from games.game import Outcome
from tests.support.school import put_on_tablets

USUAL = {
    "name": "Spring Cup",
    "game_0": "slap-match",
    "kind": "pairs",
    "format": "round-robin",
    "bands": "all",
    "seeding": "lot",
    "round_count": 3,
    "table_size": 4,
    "team_format": "anyone",
    "show_standings": "on",
    "aliases": "on",
}


def slot(day, time="09:15", minutes=40, **more):
    fields = {"day": day, "time": time, "minutes": minutes} | more
    return {f"slot-{name}": value for name, value in fields.items()}


class Cup:
    """A new tournament. `options` override the form's fields in `USUAL`. `row` is its model."""

    def __init__(self, staff, classes, **options):
        self.client = Client()
        self.client.force_login(staff)
        form = USUAL | {"classes": [each.pk for each in classes]} | options
        response = self.client.post("/tournaments/new/", form)
        assert response.status_code == 302, re.findall(r"(?:errorlist|problem).*", response.text)
        self.url = response.url
        self.pk = int(self.url.split("/")[-2])

    @classmethod
    def of(cls, staff, tournament):
        """Wraps a tournament that already exists."""
        cup = cls.__new__(cls)
        cup.client, cup.pk, cup.url = Client(), tournament.pk, f"/tournaments/{tournament.pk}/"
        cup.client.force_login(staff)
        return cup

    @property
    def row(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def round(self):
        return current_rounds(self.row)[0]

    @property
    def seeds(self):
        """Each entrant's id, by seed. Seeds start at 1."""
        return {each.seed: each.pk for each in self.row.entrants.all()}

    @property
    def places(self):
        seed_of = {pk: seed for seed, pk in self.seeds.items()}
        return {seed_of[each.entrant]: each.place for each in Showing(self.row).standings}

    def page(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return response.text

    def post(self, path, **data):
        return self.client.post(self.url + path, data, follow=True)

    def do(self, action, chosen=None):
        return self.post(f"rounds/{(chosen or self.round).pk}/", do=action)

    def confirm(self, path, **data):
        """Posts a change and confirms it. Returns the page that previewed its effects."""
        shown = self.post(path, **data).text
        (stamp,) = re.findall(r'name="agreed" value="(\w+)"', shown)
        assert "It is in the log" in self.post(path, agreed=stamp, **data).text
        return shown

    def fixtures(self, **filters):
        return list(drawn_fixtures(self.row).filter(**filters))

    def tables(self, number):
        """The seeds at each table of round `number`, leaving out friendlies."""
        counted = (f for f in self.fixtures(round__number=number) if f.part != "friendly")
        return [tuple(each.entrant.seed for each in f.placings.all()) for f in counted]

    def table_of(self, seed, number):
        fixtures = self.fixtures(round__number=number, placings__entrant__seed=seed)
        return next(each for each in fixtures if each.part != "friendly")

    def result(self, fixture, order=None):
        """The form data for a table's result. The better seed wins, unless `order`
        lists the seeds.
        """
        placings = list(fixture.placings.all())
        order = order or sorted(each.entrant.seed for each in placings if not each.away)
        return {
            f"table-{fixture.pk}-place_{each.entrant_id}": (
                order.index(each.entrant.seed) + 1 if each.entrant.seed in order else "away"
            )
            for each in placings
        }

    def on_paper(self, leave=()):
        """Draws the next round and types in its results, with the better seed winning.

        The tables of the seeds in `leave` get no result.
        """
        chosen, form = self.round, {}
        self.do("draw", chosen)
        run_tournaments()
        for each in self.fixtures(round=chosen, status__in=Fixture.UNFINISHED):
            if not each.placings.filter(entrant__seed__in=leave).exists():
                form |= self.result(each)
        if form:
            self.post(f"rounds/{chosen.pk}/results/", **form)

    def join(self, lesson, groups=None):
        tablets = put_on_tablets(lesson, groups or planned_partners(lesson))
        snapshot.take(lesson.pk)
        run_tournaments()
        return tablets


def finish_games(lesson, places=None):
    """Every game in the lesson ends, with places in seat order unless `places` gives others."""
    for match in lesson.matches.filter(status=Match.Status.PLAYING):
        seats = list(match.seats.order_by("index"))
        placed = tuple(places(seats) if places else range(1, len(seats) + 1))
        append(LogContext.of(match), [], Outcome(placed, tuple(9 - n for n in placed), "stock"))
    run_tournaments()
