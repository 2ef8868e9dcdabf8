"""A data folder as a release's server left it when it was killed, with two games in progress."""

import tarfile
import time
from pathlib import Path

import httpx
from django.conf import settings
from django.db import connection

from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Lesson
from competitions.matches.log import Ledger, Logged, append, replay
from competitions.roster.models import Staff
from games.bots import STRENGTHS
from games.simulation import play_out
from tests.support.released import PASSWORD, facts, fill_school, later
from tests.support.school import pair_ids, put_on_tablets, start
from tests.support.server import Server


def sign_in(server: Server, username: str) -> dict[str, str]:
    """Through the real form. Returns the cookies."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        token = browser.get("/sign-in/").cookies["oyclass_csrf"]
        form = {"username": username, "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert browser.post("/sign-in/", data=form).status_code == 302
        return dict(browser.cookies)


def write_data_folder(archive: Path) -> dict[str, object]:
    """Returns what a later release should find in it."""
    fill_school()
    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    waiting = Lesson.objects.get(ended_at=None, school_class__name="Elm")
    oak = head.school.classes.get(name="Oak")
    put_on_tablets(other := open_lesson(oak, head), pair_ids(oak))
    unfinished = [_begin(waiting, "educator-bonus"), _begin(other, "tots")]
    if later:
        later.count_contests()
    about = {"facts": facts(), "unfinished": unfinished, "username": head.username}
    connection.close()
    with Server(settings.DATA_DIR) as server:
        cookies = sign_in(server, head.username)
    # Its folders are left out: the server collects the static files again at each start.
    with tarfile.open(archive, "w:xz") as package:
        for path in sorted(settings.DATA_DIR.iterdir()):
            if path.is_file():
                package.add(path, path.name)
    return about | {"cookies": cookies, "time": round(time.time())}


def _begin(lesson: Lesson, slug: str) -> dict[str, object]:
    (match,) = start(lesson, slug)
    opened = replay(match)
    steps = play_out(opened.game, opened.state, [STRENGTHS["hard"]] * opened.seats, "bots")
    first = zip(range(1, 9), steps, strict=False)
    logged = [Logged(seq, given, step.events) for seq, (given, step) in first]
    append(Ledger.of(match), logged, None)
    return {"lesson": lesson.pk, "game": slug, "version": match.rules_version, "seq": len(logged)}
