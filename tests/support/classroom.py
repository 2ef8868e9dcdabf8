"""A lesson on a real server, with a teacher and tablets on real sockets."""

import httpx
from django.conf import settings
from django.test import Client

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit, open_lesson
from competitions.pages.game_form import GameForm
from competitions.roster.models import School
from games.registry import GAMES
from tests.support.school import pair_ids
from tests.support.server import LOOPBACK
from tests.support.sockets import Socket

CSRF = "c" * 32


def session_for(staff):
    client = Client()
    client.force_login(staff)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def game_form(slug, grade="2", **options):
    """The data that a game's form would post, on an open field unless `field` says otherwise."""
    form = GameForm(GAMES[slug], grade, School())
    printed = {} if options.get("field") == "level" else GAMES[slug].usual_rules(grade).as_dict()
    return {"game": slug} | form.as_posted(printed | {"sides": "pairs"} | options)


class Classroom:
    """`teacher` is the teacher's socket, and `pairs` has each pair's pupil ids."""

    def __init__(self, server, school_class, staff):
        self.server, self.school_class = server, school_class
        self.lesson = open_lesson(school_class, staff)
        self.pairs = pair_ids(school_class)
        self.session = session_for(staff)
        self.sockets = []
        self.teacher = self.staff_screen("teacher")

    def connect(self, role, cookie, **options):
        self.sockets.append(Socket(self.server, self.lesson.pk, role, cookie, **options))
        return self.sockets[-1]

    def staff_screen(self, role, session=None):
        return self.connect(role, f"{settings.SESSION_COOKIE_NAME}={session or self.session}")

    def tablet(self, pupils=None):
        tablet = self.connect("tablet", f"{TABLET_COOKIE}={admit(self.lesson)[1]}")
        if pupils:
            tablet.must({"type": "names", "pupils": pupils})
        return tablet

    def tablets(self, count):
        return [self.tablet(pair) for pair in self.pairs[:count]]

    def http(self, method, path, data=None):
        cookie = (
            f"{settings.SESSION_COOKIE_NAME}={self.session}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        )
        headers = {"Cookie": cookie, "X-CSRFToken": CSRF}
        url = self.server.url + path
        return httpx.request(method, url, data=data, headers=headers, timeout=30, **LOOPBACK)

    def start(self, slug="educator-bonus", **options):
        """Starts a game with long rounds and no practice, and returns its matches' ids."""
        defaults = {"practice": False, "judge": "fastest", "movement": "stay", "show_seconds": 60}
        defaults |= {
            "round_seconds": 600,
            "turn_seconds": 600,
            "card_seconds": 20,
            "wait_seconds": 120,
        }
        form = game_form(slug, self.school_class.grade, **defaults | options)
        response = self.http("POST", f"/lessons/{self.lesson.pk}/", form)
        assert response.status_code == 302, response.text
        playing = self.teacher.wait("lesson", lambda frame: frame["playing"])
        return [match["id"] for match in playing["matches"]]

    def play(self, slug="educator-bonus", **options):
        """Starts a game, and skips to its first target."""
        matches = self.start(slug, **options)
        for match in matches:
            self.teacher.ask(self.teacher.control("next", match))
            self.teacher.in_phase("play", match=match)
        return matches

    def let_pass(self, seconds):
        """Steps the server's clock a second at a time, sending pongs to keep the sockets alive."""
        for _ in range(seconds):
            self.server.step("monotonic", 1)
            for each in self.sockets:
                if each.answers_pings:
                    each.try_send({"type": "pong", "id": 0})
            self.teacher.must({"type": "set"})

    def next(self, match=None):
        self.teacher.must(self.teacher.control("next", match))

    def close(self):
        for each in self.sockets:
            each.close()
