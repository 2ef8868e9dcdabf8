"""A whole school in one tournament's lobby: its classes, its organiser, and its tablets."""

import asyncio
import random
import time

from tests.benchmarks.playing import Lesson
from tests.benchmarks.tablets import Thinker
from tests.benchmarks.visit import visiting

CLASS = 30
GAME = "slap-match"
OPTIONS = {"time_limit": 1, "judge": "fastest", "practice": False, "field": "open"}
THINKING_SECONDS = (1, 5)


class Guest(Thinker):
    """A tablet that has yet to pick its names."""

    def __init__(self, *arguments):
        super().__init__(*arguments, seconds=THINKING_SECONDS)
        self._heard, self.names_key = asyncio.Event(), None

    def hear(self, frame, text, at):
        super().hear(frame, text, at)
        self._heard.set()

    async def _wait_for(self, check):
        while not check():
            self._heard.clear()
            await self._heard.wait()

    async def _must(self, request):
        key = self.ask(request)
        await self._wait_for(lambda: key in self.answers)
        assert self.answers[key][0].accepts, (request, self.answers[key][0])
        return key

    async def check_in(self, school_class, pupils, looking_seconds):
        await self._wait_for(lambda: self.shown)
        if len(self.shown["groups"]) > 1:
            await self._must({"type": "browse", "group": school_class})
        assert {row["id"] for row in self.shown["pupils"]} >= set(pupils), self.shown
        await asyncio.sleep(looking_seconds)
        self.names_key = await self._must({"type": "names", "pupils": pupils})
        await self._wait_for(lambda: set(self.shown["ours"]) == set(pupils))


class Hall:
    def __init__(self, school, pupils):
        """Makes the classes, each of whole pairs but for one odd child."""
        from competitions.roster.models import Staff
        from tests.support.cup import USUAL
        from tests.support.school import make_class, pair_ids

        self.school, self.tablets, self.pairs = school, [], []
        organiser, count = Staff.objects.get(pk=school.teacher_id), max(1, round(pupils / CLASS))
        for number in range(count):
            size = 2 * len(range(number, pupils // 2, count)) + (pupils % 2 if number == 0 else 0)
            made = make_class(organiser, size, f"Class {number + 1}")
            self.pairs += [(made.pk, pair) for pair in pair_ids(made)]
        classes = sorted({school_class for school_class, _pair in self.pairs})
        self._form = USUAL | {"game_0": GAME, "classes": classes}

    async def _post(self, path, form):
        answer = await self.school.browser.post(path, data=form)
        assert answer.is_redirect, answer.text
        return answer.headers["Location"]

    async def open(self, format_name):
        """The organiser sets the tournament up, opens its lobby, and puts it on the projector."""
        from competitions.tournaments.models import Tournament

        # At tables of two, an odd pair has a bye.
        self.seats = len(self.pairs) - (format_name != "mixer") * (len(self.pairs) % 2)
        address = await self._post("/tournaments/new/", self._form | {"format": format_name})
        tournament = Tournament.objects.get()
        tournament.games[0]["options"] |= OPTIONS
        tournament.save(update_fields=["games"])
        self.round = tournament.rounds.get(number=1)
        page = await self._post(f"{address}rounds/{self.round.pk}/", {"do": "open"})
        (await self.school.browser.get(page)).raise_for_status()
        self.round.refresh_from_db()
        self.row = self.round.lobby.lesson
        self.lesson = Lesson(self.row.pk, tournament.grade, {"game": GAME})
        self.staff = [self.school.screen(self.lesson, role) for role in ("teacher", "projector")]

    async def _join(self, types_code):
        """Returns the tablet's cookie. Each has a browser of its own."""
        async with visiting(self.school.install.servers[0].port) as browser:
            if types_code:
                await browser.load("/join/")
                token = browser.cookies["oyclass_csrf"]
                await browser.load("/join/", {"code": self.row.code, "csrfmiddlewaretoken": token})
            else:
                await browser.load(f"/join/{self.row.link}/")
            return browser.cookies["oyclass_tablet"]

    async def arrive(self, seconds):
        """Tablets join at random times. Half type the code, and half scan the QR code."""

        async def come(place, school_class, pupils):
            await asyncio.sleep(random.uniform(0, seconds))
            began = time.perf_counter()
            tablet = Guest(self.school.install.url, self.row.pk, await self._join(place % 2))
            tablet.lesson, tablet.join_seconds = self.lesson, time.perf_counter() - began
            self.tablets.append(tablet)
            tablet.open()
            await tablet.check_in(school_class, pupils, random.uniform(0.05, 0.15) * seconds)

        async with asyncio.TaskGroup() as arrivals:
            for place, (school_class, pupils) in enumerate(self.pairs):
                arrivals.create_task(come(place, school_class, pupils))

    def watch_tables(self):
        """The organiser watches as many tables as the page will show."""
        from competitions.live.protocol import MOST_WATCHED

        matches = sorted({each.frame.match for each in self.tablets if each.frame})
        self.staff[0].ask({"type": "watch", "matches": matches[:MOST_WATCHED]})

    @property
    def screens(self):
        return [*self.tablets, *self.staff]
