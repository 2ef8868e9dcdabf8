"""A whole lesson from an empty install, done only by tapping what is on the screens."""

import csv
import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import (
    LAPTOP,
    PHONE,
    PROJECTOR,
    TABLET,
    UPRIGHT,
    answer,
    button,
    inspect,
    open_game,
    pick_names,
    said,
)
from tests.support.server import Server

NAMES = "Al\nAva O'Neil\nZoë Hart\nLinh Nguyễn\nليلى حسن\nSam Bell\nKit Moss\nIvo Reed\nUma Fox"


def test_a_whole_lesson(tmp_path, screens):
    with Server(tmp_path) as server:
        story = Story(server, screens)
        story.set_up_the_school()
        story.get_the_class_ready()
        story.join()
        story.play_educator_bonus()
        story.play_slap_match_for_most_cards()
        story.play_slap_match_with_nine_cards()
        story.read_the_results()
    assert "Traceback" not in server.output


class Story:
    def __init__(self, server, screens):
        self.server, self.screens = server, screens
        self.teacher = screens.open(LAPTOP)
        self.tablets = []
        self.right, self.wrong = Counter(), Counter()

    def set_up_the_school(self):
        page = self.teacher
        link = self.server.printed(r"http://\S+/set-up/\S+")
        page.goto(link)
        page.get_by_label("School name").fill("Hill School")
        page.get_by_label("Your name").fill("Ms Rivers")
        page.get_by_label("Username").fill("rivers")
        page.get_by_label("Password").fill("a long walk home")
        inspect(page, "set-up")
        button(page, "Create the school").tap()
        expect(page.get_by_role("heading", name="New class")).to_be_visible()
        assert page.request.get(link).status == 404

    def get_the_class_ready(self):
        page = self.teacher
        page.get_by_label("Class name").fill("Oak")
        page.get_by_label("Paste").fill(NAMES)
        inspect(page, "names")
        button(page, "Preview").tap()
        expect(page.get_by_role("cell", name="Nguyễn")).to_be_visible()
        inspect(page, "preview")
        button(page, "Add 9 pupils").tap()
        expect(page.get_by_text("Added 9 pupils")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Check the names")).to_be_visible()
        page.go_forward()

        button(page, "Uma Fox").tap()
        expect(page.get_by_text("8 children are here")).to_be_visible()
        with page.expect_response(re.compile(r"/classes/\d+/$")):
            button(page, "New pairs").tap()
        for folded in ("Year group", "The room"):
            page.locator("summary", has_text=folded).tap()
        button(page, "(age 6)").tap()
        expect(page.get_by_text("Cards from 0 to 10")).to_be_visible()
        button(page, "Remove a desk").first.tap()
        expect(page.get_by_text("Desks: 5")).to_be_visible()
        button(page, "Remove a desk").last.tap()
        expect(page.get_by_text("Desks: 4")).to_be_visible()

        first, _, third = page.locator(".pair bdi").all_inner_texts()[:3]
        page.get_by_role("checkbox", name=first, exact=True).tap()
        page.get_by_role("checkbox", name=third, exact=True).tap()
        expect(page.locator(".pair").first).to_contain_text(third)
        self.pairs = [pair.locator("bdi").all_inner_texts() for pair in page.locator(".pair").all()]
        inspect(page, "class")
        button(page, "Start a lesson").tap()

    def join(self):
        page = self.teacher
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Open the projector").tap()
        self.projector = opened.value
        self.projector.set_viewport_size(PROJECTOR)
        code = self.projector.locator(".code").inner_text()
        link = self.projector.locator("oy-projector").get_attribute("data-link")

        for pair, size in zip(self.pairs, (TABLET, UPRIGHT, PHONE, TABLET), strict=True):
            expect(
                page.get_by_text(f"Not joined yet ({8 - 2 * len(self.tablets)})")
            ).to_be_visible()
            tablet = self.screens.open(size)
            if self.tablets:
                tablet.goto(link)
            else:
                tablet.goto(self.server.url)
                tablet.get_by_role("link", name="Join a lesson").tap()
                tablet.get_by_label("code").fill(code)
                inspect(tablet, "join")
                button(tablet, "Join").tap()
                expect(button(tablet, "Zoë")).to_be_visible()
                inspect(tablet, "picker")
            pick_names(tablet, [name.split()[0] for name in pair])
            expect(tablet.get_by_role("heading", name="You’re in!")).to_be_visible()
            self.tablets.append(tablet)
        expect(page.get_by_text("On a tablet (8)")).to_be_visible()
        expect(self.projector.get_by_text("8 of 8 are here")).to_be_visible()
        inspect(self.projector, "projector-lobby")
        inspect(page, "controls-lobby")

    def start(self, game, way, sides="Pairs", **options):
        form = open_game(self.teacher, game)
        button(form, way).tap()
        form.get_by_label("Play in").select_option(sides)
        inspect(self.teacher, "game-form")
        form.get_by_text("More options").tap()
        for label, value in {"Seconds for a round": 300, **options}.items():
            field = form.get_by_label(label)
            field.set_checked(value) if isinstance(value, bool) else field.fill(str(value))
        button(form, f"Start {game}").tap()

    def give(self, number, right=True, fewest=2, counts=True):
        used = answer(self.tablets[number], right, fewest)
        if used:
            expect(said(self.tablets[number], "Yes!" if right else "Not yet")).to_be_visible()
            (self.right if right else self.wrong)[number] += counts
        return used

    def walk(self):
        """Everyone who is told to move does so. Returns where each tablet says to sit."""
        desks = []
        for tablet in self.tablets:
            where = tablet.locator(".destination").inner_text()
            desks.append(tuple(map(int, re.findall(r"\d+", where))))
        for tablet in self.tablets:
            if button(tablet, "We’re here!").is_visible():
                button(tablet, "We’re here!").tap()
        return desks

    def bonus_round(self, name, order):
        for tablet in self.tablets:
            expect(tablet.locator(".top-line")).to_contain_text(name)
        for number in order:
            assert self.give(number), "an equal hand always has an answer"
        expect(self.projector.get_by_text("Winners go to the back!")).to_be_visible()

    def play_educator_bonus(self):
        rounds = {"before the regroup": 2, "after the regroup": 1}
        self.start("Educator Bonus", "Fastest wins", **rounds)
        expect(self.projector.get_by_text("Find your desk")).to_be_visible()
        expect(self.projector.get_by_role("heading", name="Number Champions")).to_be_visible()
        expect(self.teacher.get_by_role("heading", name="Educator Bonus")).to_be_visible()
        expect(self.projector.locator(".in-place")).to_contain_text("0 of 4")
        inspect(self.tablets[0], "find-desk")
        desks = self.walk()
        at = {desk: number for number, desk in enumerate(desks)}
        a, b, c, d = (at[desk] for desk in ((1, 1), (1, 2), (2, 1), (2, 2)))

        expect(self.projector.locator(".round")).to_have_text("Practice")
        self.give(0, right=False, counts=False)
        for number, name in enumerate(("tablet", "upright", "phone")):
            inspect(self.tablets[number], f"bonus-{name}")
        inspect(self.projector, "projector-bonus")
        inspect(self.teacher, "controls-bonus")
        button(self.teacher, "End round").tap()

        expect(self.projector.locator(".round")).to_have_text("Round 1 of 3")
        expect(self.tablets[b].locator(".top-line")).to_contain_text("Round 1")
        self.give(b, right=False)
        self.bonus_round("Round 1 of 3", (a, c, d, b))
        inspect(self.tablets[a], "walk")
        expect(self.projector.locator(".face-down")).to_have_count(0)
        expect(self.projector.locator(".so-far")).to_have_text("4 right answers")
        inspect(self.projector, "projector-result")
        desks = self.walk()
        assert [desks[each] for each in (a, b, c, d)] == [(1, 2), (1, 1), (2, 2), (2, 1)]

        self.bonus_round("Round 2 of 3", (b, d, a, c))
        self.walk()
        expect(self.projector.get_by_text("gold desks")).to_be_visible()
        expect(self.tablets[b].get_by_role("heading")).to_contain_text("champions’ row")
        inspect(self.projector, "projector-regroup")
        desks = self.walk()
        assert [desks[each] for each in (a, b, c, d)] == [(1, 1), (2, 1), (1, 2), (2, 2)]

        self.bonus_round("Round 3 of 3", (b, a, c, d))
        expect(self.tablets[b].get_by_role("heading", name="You won!")).to_be_visible()
        expect(self.projector.locator(".podium .first")).to_contain_text(
            self.pairs[b][0].split()[0]
        )
        expect(self.projector.get_by_text("Together we got 12 right answers!")).to_be_visible()
        inspect(self.projector, "projector-champion")
        inspect(self.tablets[b], "won")
        self.champions = self.pairs[b]

    def gather(self, speakers):
        for tablet in self.tablets:
            expect(tablet.get_by_role("heading", name="Find your table")).to_be_visible()
        inspect(self.tablets[1], "find-table")
        for tablet in speakers:
            button(tablet, "We’re here!").tap()

    def end_game(self):
        button(self.teacher, "End game").tap()
        button(self.teacher, "Yes, end it").tap()
        expect(self.teacher.get_by_role("link", name="Slap Match")).to_be_visible()

    def play_slap_match_for_most_cards(self):
        page = self.teacher
        for count in (1, 2):
            button(page, "+ Easy").tap()
            expect(page.get_by_text("Easy bot")).to_have_count(count)
        self.start("Slap Match", "Most cards wins", **{"at a table": 3, "practice round": False})
        self.gather(self.tablets)
        expect(page.locator(".table")).to_have_count(2)
        expect(self.projector.locator(".table")).to_have_count(2)
        assert self.give(0, right=False, counts=False)
        inspect(self.tablets[0], "slap-tablet")
        inspect(self.tablets[1], "slap-upright")
        inspect(self.tablets[2], "slap-phone")
        inspect(self.projector, "projector-tables")
        inspect(page, "controls-tables")

        button(page, "Pause").tap()
        for tablet in self.tablets:
            expect(tablet.get_by_role("heading", name="Paused")).to_be_visible()
            expect(tablet.locator("oy-card")).to_have_count(0)
        inspect(self.tablets[0], "paused")
        timer = page.locator(".table [data-style=bar] .seconds").first
        minutes, seconds = map(int, timer.inner_text().split(":"))
        button(page, "Add 15 seconds").tap()
        expect(timer).to_have_text("{}:{:02}".format(*divmod(minutes * 60 + seconds + 15, 60)))
        for table in page.locator(".table").all():
            button(table, "Void round 1").tap()
            button(page, "Yes, void it").tap()
            expect(button(table, "Void round")).to_have_count(0)
        button(page, "Resume").tap()
        expect(self.tablets[0].get_by_role("heading", name="Most cards wins")).to_be_visible()
        self.end_game()

    def play_slap_match_with_nine_cards(self):
        page = self.teacher
        for left in (1, 0):
            page.locator("[data-part=bots]").get_by_role("button", name="Remove").first.tap()
            expect(page.get_by_text("Easy bot")).to_have_count(left)
        self.start("Slap Match", "Nine cards", "Teams", **{"practice round": False})
        # Two tablets make a team, so one tap from each team is enough.
        self.gather(self.tablets[::2])
        expect(self.tablets[0].locator(".hand button")).to_have_count(9)
        used = self.give(0, fewest=3)
        assert used >= 3
        # The team's other tablet shares its seat and so its score: the cards thrown, plus the
        # target.
        expect(self.tablets[1].locator(".top-line .score")).to_have_text(
            re.compile(f"^Score{used + 1} points?$")
        )
        self.end_game()
        expect(self.tablets[1].get_by_role("heading", name="You won!")).to_be_visible()

    def read_the_results(self):
        page = self.teacher
        page.get_by_text("End the lesson", exact=True).tap()
        button(page, "Yes, end the lesson").tap()
        for tablet in self.tablets:
            expect(tablet.get_by_role("heading", name="The lesson is over")).to_be_visible()
        expect(page.get_by_role("heading", name="To reteach")).to_be_visible()
        page.get_by_role("link", name="That lesson’s results").tap()
        expect(page.get_by_role("table", name="Pupils").locator("tbody tr")).to_have_count(8)
        expect(page.get_by_role("table", name="Teams").locator("tbody tr")).to_have_count(2)
        inspect(page, "leaderboard")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download results").tap()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        firsts = [row for row in rows if (row["game"], row["place"]) == ("educator-bonus", "1")]
        assert {f"{r['given']} {r['family']}".strip() for r in firsts} == set(self.champions)

        page.get_by_role("link", name="Arithmetic").tap()
        for number, pair in enumerate(self.pairs):
            right, answers = self.right[number], self.right[number] + self.wrong[number]
            row = page.get_by_role("row").filter(has=page.get_by_text(pair[0], exact=True))
            expect(row.locator("td").first).to_contain_text(f"{right} of {answers} ")
            expect(row).to_contain_text("Shared")
        expect(page.get_by_role("row", name="Uma Fox")).to_contain_text("Not seen")
        inspect(page, "arithmetic")
