"""Tries every page and socket in every role. A new route fails until it is listed here."""

import re
from functools import partial

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit, open_lesson
from competitions.live import routing
from competitions.practice.learner import Learner
from competitions.practice.sessions import open_session
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.practice.work import set_check
from competitions.roster.models import Pupil, SchoolClass, Staff, Teaching, Team
from competitions.staff.links import make_pass
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.office import client_for, pupils_of
from tests.support.own import browser_of, give_link, open_home, whose_page
from tests.support.practising import PracticeSocket
from tests.support.record import attempt, record, spelled
from tests.support.routes import ROUTES, addresses
from tests.support.school import make_class, make_school, make_staff, pair_ids, put_on_tablets
from tests.support.server import eventually
from tests.support.sockets import Socket
from tests.support.visitors import Visitor

TEACHERS = {"teacher", "co-teacher", "administrator"}
LEADERS = TEACHERS | {"supply"}
ORGANISERS = TEACHERS | {"coordinator"}
ADMINISTRATORS = {"administrator", "other administrator"}
COORDINATORS = ADMINISTRATORS | {"coordinator"}
STAFF = ORGANISERS | ADMINISTRATORS | {"colleague", "other teacher"}
LEARNERS = {"child at school", "child at home"}
CHILDREN = LEARNERS | {"pupil", "other pupil", "stranger", "replaced link"}
SIGNED_IN = STAFF | {"supply", "other supply"}
EVERYONE = SIGNED_IN | CHILDREN | {"closed account", "expired pass"}
NOBODY = set()

CLASS, LESSON = "classes/<int:class_id>/", "lessons/<int:lesson_id>/"
CUP, PUPIL = "tournaments/<int:tournament_id>/", "school/pupils/<int:pupil_id>/"
CONTEST = "contests/<int:contest_id>/"
GUEST = "guest/<slug:token>/"
ROUND = CUP + "rounds/<int:round_id>/"


def under(start, endings):
    return [start + each.strip(".") for each in endings.split()]


# Who may open each route. A pair of sets means (who may GET, who may POST).
PLACES = [
    (EVERYONE, under("", ". healthz readyz check/ words.js sign-in/ forgotten/ join/ play/")),
    (
        NOBODY,
        under("", "set-up/<str:token>/ invitation/<slug:token>/ pass/<slug:token>/")
        + under("", "reset/<int:staff_id>/<slug:token>/ join/<slug:link>/ card/<slug:card>/")
        + under("", "hall/<slug:link>/ calendar/<slug:link>.ics play/progress/"),
    ),
    # For the child whom the address names: see tests/rewards/test_wardrobe.py.
    (NOBODY, ["me/outfit/", "play/outfit/"]),
    (NOBODY, ["play/map/"]),
    (EVERYONE, ["check/name/"]),
    (EVERYONE, under("help/", ". <slug:reader>/<slug:subject>/ pictures/<slug:picture>.png")),
    # Nobody may post, since this server has no network name: see tests/network/test_pages.py.
    ((STAFF, NOBODY), ["address/"]),
    # For a school that is invited, has accepted or has left, see test_other_schools.py.
    (NOBODY, ["contests/invitation/<slug:token>/"]),
    (STAFF, ["contests/file/"]),
    ((ORGANISERS | {"colleague"}, None), [CONTEST + "schools/"]),
    ({"coordinator", "administrator"}, under(CONTEST, "schools/set-up-file/ schools/totals-file/")),
    (EVERYONE, ["me/wardrobe/", "me/map/"]),
    # Anyone but a child is sent on to /me/: see tests/live/test_practice.py.
    (EVERYONE, ["me/practise/"]),
    # Each needs a finished match of the child's own: see tests/rewards/test_results.py.
    (NOBODY, ["me/result/", "play/result/"]),
    (LEARNERS, ["me/"]),
    # A post from anyone else only leads back to /me/.
    (({"child at school"}, EVERYONE), ["me/lesson/"]),
    (EVERYONE, ["me/leave/"]),
    # Without HTTPS there are no home links: see tests/own.
    (NOBODY, ["class/<slug:link>/", "home/"]),
    # Each needs the link itself, whoever asks: see tests/own/test_icon.py.
    (NOBODY, under("icon/<slug:link>/", ". manifest/ now/ lessons/<int:lesson_id>/")),
    (NOBODY, ["icon/<slug:link>/" + CLASS]),
    (STAFF, ["tablets/"]),
    (ADMINISTRATORS, ["school/home/", "school/logo/"]),
    (ADMINISTRATORS, under("school/staff/", "list/ sign-in/")),
    ({"administrator"}, ["school/newcomers/<int:newcomer_id>/"]),
    # For whom these let in, see tests/staff/test_provider_accounts.py.
    (EVERYONE, under("sign-in/<uuid:school_uid>/", ". back/")),
    (TEACHERS, under(CLASS, "link/ home-links/")),
    (SIGNED_IN, ["sign-out/", "demo/progress/"]),
    (STAFF, under("", "account/ classes/new/ tournaments/ tournaments/new/ calendar.ics exports/")),
    (STAFF, ["requests/"]),
    # Each school's staff get their own, and the other school has none.
    (STAFF - {"other teacher", "other administrator"}, ["logo.png"]),
    ((STAFF, COORDINATORS), ["calendar/", "boards/"]),
    ((STAFF, ADMINISTRATORS), ["privacy/"]),
    (COORDINATORS, ["school/houses/", "seasons/new/"]),
    (STAFF, ["seasons/"]),
    (ORGANISERS | {"colleague"}, under("seasons/<int:season_id>/", ". certificates/ download/")),
    ({"administrator", "coordinator"}, ["seasons/<int:season_id>/change/"]),
    (ORGANISERS, [CUP + "overall/"]),
    (
        ADMINISTRATORS,
        under("school/", ". reports/ languages/ languages/english/ staff/ log/ import/ pupils/")
        + under("school/", "import/<int:import_id>/undo/ year/ year/preview/ year/undo/"),
    ),
    # For the API's own routes, see tests/api/test_access.py.
    (ADMINISTRATORS, ["school/api/"]),
    ({"administrator"}, ["school/api/<int:token_id>/"]),
    # Nobody fetches or starts a backup on a server that holds two schools.
    ((ADMINISTRATORS, NOBODY), ["school/backups/"]),
    (NOBODY, ["school/backups/<slug:name>/"]),
    # Only `serve` on one school's laptop has these: see tests/laptop/test_pages.py.
    (
        NOBODY,
        under("", "school/computer/ school/computer/restore/ set-up/<str:token>/restore/")
        + under("", "restored/<slug:token>/ forgotten/here/ reset/here/<str:token>/"),
    ),
    (
        {"administrator"},
        under("school/", "languages/<int:language_id>/ staff/<int:staff_id>/ import/<uuid:uid>/")
        + under("school/", "invitations/<int:invitation_id>/ year/<int:class_id>/")
        + under(PUPIL, ". copy/ erase/ merge/<int:other_id>/"),
    ),
    ({"teacher"}, under("exports/<uuid:uid>/", ". file/")),
    (LEADERS, under(CLASS, ". lessons/ absence/ swap/ shuffle/ room/ grade/")),
    (LEADERS, under(CLASS, "seating-plan/ real-cards/ lessons/planned/")),
    (LEADERS, [CLASS + "plans/"]),
    ((LEADERS, TEACHERS), [CLASS + "plans/<slug:key>/"]),
    (TEACHERS, under(CLASS, "plans/new/ plans/calendar/<int:planned_id>/")),
    (TEACHERS, [CLASS + "plans/half-term/<slug:half_term>/", LESSON + "save-as-plan/"]),
    # Only its author changes a plan.
    ({"administrator"}, [CLASS + "plans/<int:plan_id>/edit/"]),
    ((LEADERS, None), [LESSON]),
    (LEADERS, under(LESSON, "projector/ board/ end/ spellings/ step/")),
    (TEACHERS, under("lists/<int:list_id>/marks/", ". <int:pupil_id>/")),
    (
        TEACHERS,
        under(CLASS, "names/ names/undo/ pupils/ pupils/<int:pupil_id>/ cards/ adults/ teams/")
        + under(CLASS, "groups/ groups/<int:group_id>/ practice/ practice/set/ practice/stop/")
        + under(CLASS, "practice/sheets/")
        + under(CLASS, "wrong-name/ words/ words/rule/ words/language/ next/ next/lesson/")
        + under(CLASS, "next/group/ levels/ levels/choose/ levels/placement/")
        + under(CLASS, "arithmetic/ arithmetic/fact/ spelling/ standards/ families/")
        + under(CLASS, "tables/ tables/paper/ tables/board/ tables/scores/")
        + under(CLASS, "words/<int:list_id>/ words/delete/ words/weeks/ words/ready/")
        + under(CLASS, "rewards/ certificates/ leaderboard/ display/ <slug:table>.csv"),
    ),
    (
        ORGANISERS,
        under(CUP, ". standings/ rounds/ log/ schedule/ entrants/ entrants/<int:entrant_id>/")
        + under(CUP, "tables/<int:fixture_id>/ paper/<slug:sheet>/ display/")
        + under(ROUND, ". finish/ results/"),
    ),
    ((ORGANISERS, {"coordinator", "administrator"}), [CUP + "rules/", CUP + "visitors/"]),
    # Each needs the link itself, whoever asks: see the test of a guest below.
    (NOBODY, under(GUEST, ". who-is-who/ certificates/")),
    (STAFF, ["contests/", "contests/new/"]),
    (ORGANISERS | {"colleague"}, under(CONTEST, ". why/<int:side_id>/ certificates/ download/")),
    ({"coordinator", "administrator"}, [CONTEST + "change/"]),
    (TEACHERS, [CONTEST + CLASS]),
]
ALLOWED = {r: who if isinstance(who, tuple) else (who, who) for who, some in PLACES for r in some}
SOCKETS = {"teacher": LEADERS, "projector": LEADERS, "tablet": {"pupil"}}


def cast(lesson, teacher):
    """Each role's cookies. Roles called "other" belong to another school."""
    ours, school, today = lesson.school_class, lesson.school, lesson.school.today()
    elsewhere = make_staff(make_school("Other"))
    theirs = make_class(elsewhere, 2)
    staff = {
        "teacher": teacher,
        "co-teacher": make_staff(school),
        "closed account": make_staff(school, "administrator"),
        "colleague": make_staff(school),
        "coordinator": make_staff(school, "coordinator"),
        "administrator": make_staff(school, "administrator"),
        "supply": make_pass(ours, "Cover", today, teacher)[0],
        "expired pass": make_pass(ours, "Cover", today, teacher)[0],
        "other teacher": elsewhere,
        "other administrator": make_staff(elsewhere.school, "administrator"),
        "other supply": make_pass(theirs, "Cover", today, elsewhere)[0],
    }
    Teaching.objects.create(staff=staff["co-teacher"], school_class=ours)
    cookies = {r: {settings.SESSION_COOKIE_NAME: session_for(each)} for r, each in staff.items()}
    # A pass that is made a minute before midnight must outlast the test.
    Staff.objects.filter(role="supply").update(expires_at="2999-01-01T00:00Z")
    Staff.objects.filter(pk=staff["expired pass"].pk).update(expires_at=lesson.started_at)
    Staff.objects.filter(pk=staff["closed account"].pk).update(is_active=False)
    child, classmate = pupils_of(ours)[-2:]
    open_home(school, child, classmate)
    replaced = cookie_for(Learner(classmate, ours, at_home=True))
    open_home(school, classmate)
    return staff["administrator"], cookies | {
        "child at school": {COOKIE: cookie_for(Learner(child, ours))},
        "child at home": {COOKIE: cookie_for(Learner(child, ours, at_home=True))},
        "replaced link": {COOKIE: replaced},
        "pupil": {TABLET_COOKIE: put_on_tablets(lesson, pair_ids(ours)[:1])[0][1]},
        "other pupil": {TABLET_COOKIE: admit(open_lesson(theirs, elsewhere))[1]},
        "stranger": {},
    }


def drawn_cup(school_class, **options):
    cup = Cup(make_staff(school_class.school, "coordinator"), [school_class], **options)
    cup.do("open")
    cup.do("draw")
    return cup


def admitted(client, cookies, method, path):
    """Whether the request is let in, or None if the route lacks this method. Changes are rolled
    back.
    """
    client.cookies.clear()
    client.cookies.load(cookies)
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    if response.status_code == 405:
        return None
    return response.status_code != 404 and "/sign-in/?next" not in response.get("Location", "")


def connects(server, lesson_id, role, cookies):
    socket = Socket(server, lesson_id, role, "; ".join(f"{k}={v}" for k, v in cookies.items()))
    eventually(lambda: socket.latest("lesson") or socket.closed)
    socket.close()
    assert socket.latest("lesson") or socket.latest("bye"), (role, socket.frames, server.output)
    return bool(socket.latest("lesson"))


@pytest.mark.long
def test_every_route_lets_in_just_those_whom_it_should(
    database_url, school_class, teacher, request
):
    assert sorted(ROUTES) == sorted(ALLOWED)
    patterns = [str(each.pattern) for each in routing.ROUTES]
    assert patterns == [
        rf"^ws/lessons/(?P<lesson_id>[0-9]{{1,15}})/(?P<role>{'|'.join(sorted(SOCKETS))})/$",
        # See tests/live/test_practice.py.
        "^ws/practice/(?P<pupil_id>[0-9]{1,15})/(?P<do>[a-z0-9-]{1,40})/$",
        "^ws/check/$",  # It only says "oy", to anyone: see test_health.py.
        "",
    ]

    cup, lesson = drawn_cup(school_class), open_lesson(school_class, teacher)
    administrator, roles = cast(lesson, teacher)
    assert set(roles) == EVERYONE
    lobby = cup.round.lobby.lesson_id
    checks = [(path, ALLOWED[r]) for r, path in addresses(lesson, cup, administrator).items()]
    checks += [(f"/lessons/{lobby}/{p}", (ORGANISERS, None)) for p in ("", "projector/", "board/")]
    ask, wrong = partial(admitted, Client()), {}
    for path, expected in checks:
        for method, allowed in zip(("get", "post"), expected, strict=True):
            answers = {role: ask(cookies, method, path) for role, cookies in roles.items()}
            got = {role for role, answer in answers.items() if answer}
            # A lesson's own POST needs a game, so only the refusals can be checked.
            fine = got <= expected[0] if allowed is None else got == allowed
            if not fine and not (None in answers.values() and not got):
                wrong[method, path] = got ^ (allowed or set())
        if expected[0] and not any(ask(roles[min(expected[0])], m, path) for m in ("get", "post")):
            wrong[path] = "it takes neither method"
    # Start the server last: the requests above keep SQLite locked, and its jobs would log errors.
    server = request.getfixturevalue("server")
    for lesson_id, places in (
        (lesson.pk, SOCKETS),
        (lobby, {"teacher": ORGANISERS, "projector": ORGANISERS, "tablet": NOBODY}),
    ):
        for role, allowed in places.items():
            got = {who for who in roles if connects(server, lesson_id, role, roles[who])}
            wrong |= {(lesson_id, role): got ^ allowed} if got != allowed else {}
    assert wrong == {}


def farewell(server, learner, do, cookie):
    """The reason that `learner`'s practice socket gives for turning this cookie away."""
    socket = PracticeSocket(server, learner, do, cookie)
    eventually(lambda: socket.closed or socket.latest("lesson"))
    socket.close()
    assert [each["type"] for each in socket.frames if each["type"] != "ping"] == ["bye"]
    return socket.latest("bye")["reason"]


@pytest.mark.parametrize("at_home", [True, False], ids=["at home", "at school"])
def test_a_child_reaches_nothing_of_a_classmate(
    database_url, school_class, teacher, administrator, at_home, request
):
    """They try every page, and then the classmate's socket, practice and set work."""
    child, classmate = pupils_of(school_class)[-2:]
    today = school_class.school.today()
    open_home(school_class.school, child, classmate)
    Pupil.objects.exclude(pk=child.pk).update(given="Classmate", family="Classmate")
    Pupil.objects.filter(pk=child.pk).update(never_display=True)
    group = school_class.pupil_groups.create(name="Classmate")
    group.members.create(pupil=classmate)
    school_class.spelling_lists.create(words=["classmate"], group=group, starts_on=today)
    work = set_check(school_class, "fact-check", today, today, group)
    we, they = (Learner(each, school_class, at_home) for each in (child, classmate))
    theirs = [open_session(they, "daily").do, f"work-{work.pk}"]
    record(school_class, pair_ids(school_class), (1, 2, 3, 4), [attempt(0), spelled(1, "cake")])
    cup, lesson = drawn_cup(school_class), open_lesson(school_class, teacher)
    secrets = (
        "classmate",
        classmate.card,
        classmate.home_link,
        give_link(school_class),
        lesson.link,
    )

    def leaks(text):
        return [each for each in (*secrets, child.given) if each.lower() in text.lower()]

    browser, cookie = browser_of(child, school_class, at_home), cookie_for(we)
    paths = [*addresses(lesson, cup, administrator).values()]
    paths += [f"/me/practise/?do={each}" for each in theirs]
    for path in paths:
        asked = f"{path}{'&' if '?' in path else '?'}pupil={classmate.pk}"
        assert leaks(browser.get(asked, follow=True).content.decode(errors="replace")) == [], path
    assert whose_page(browser) == we
    assert leaks(browser_of(classmate, school_class, at_home).get("/me/").text) == ["classmate"]

    server = request.getfixturevalue("server")
    assert farewell(server, they, "daily", cookie) == "signed-out"
    assert [farewell(server, we, each, cookie) for each in theirs] == ["not-offered"] * 2
    ours = PracticeSocket(server, we, "daily", cookie)
    ready = ours.wait("view") and ours.press("ready")
    their_match = classmate.practice_sessions.get().steps.get().match
    assert ours.ask(ready | {"match": their_match.pk})["type"] == "refused"
    assert not their_match.entries.exists()
    assert leaks(str(ours.history)) == []

    page = "home-links" if at_home else "cards"
    client_for(teacher).post(f"/classes/{school_class.pk}/{page}/", {"replace": child.pk})
    ours.try_send(ready | {"key": "too late"})
    assert ours.wait("bye")["reason"] == "signed-out"
    ours.close()
    assert (farewell(server, we, "daily", cookie), whose_page(browser)) == ("signed-out", None)


def test_a_guest_and_a_visitors_tablet_reach_no_more_than_a_stranger(school_class, teacher):
    """They try every page. For their sockets, see tests/tournaments/test_visitors.py."""
    Pupil.objects.update(given="Ourchild", family="Ourchild")
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    cup, lesson = Cup(teacher, [school_class]), open_lesson(school_class, teacher)
    guest = Visitor(cup)
    guest.enter(40, 41)
    cup.do("open")
    cup.do("draw")
    # The tablet has taken one of our children's pictures.
    child = pupils_of(school_class)[0]
    ((_device, token),) = put_on_tablets(cup.round.lobby.lesson, [[child.pk]])
    cookies = {name: each.value for name, each in guest.client.cookies.items()}
    cookies[TABLET_COOKIE] = token
    administrator, browser = make_staff(teacher.school, "administrator"), Client()
    for route, path in addresses(lesson, cup, administrator).items():
        asked = f"{path}{'&' if '?' in path else '?'}pupil={child.pk}"
        for method, allowed in zip(("get", "post"), ALLOWED[route], strict=True):
            if admitted(browser, cookies, method, asked):
                assert "stranger" in (allowed or ()), (method, route)
        browser.cookies.load(cookies)
        assert b"Ourchild" not in browser.get(asked, follow=True).content, route
    assert "Ourchild" not in guest.everything()
    assert "Ourchild" in cup.page("entrants/")


@pytest.fixture
def pages(school_class, teacher):
    """Returns a function that fetches every HTML page as a given member of staff."""
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    cup, lesson = drawn_cup(school_class), open_lesson(school_class, teacher)
    administrator = make_staff(teacher.school, "administrator")
    paths = addresses(lesson, cup, administrator)

    def read(staff=administrator):
        client = client_for(staff)
        answers = {path: client.get(path) for path in paths.values()}
        return {p: a for p, a in answers.items() if "text/html" in a["Content-Type"]}

    return read


@pytest.mark.long
def test_names_stay_text_on_every_page(pages, school):
    markup = '"><script>x</script>'
    Pupil.objects.update(given=markup, source_id=markup)
    for rows in (SchoolClass.objects, Staff.objects, Team.objects, school.tournaments):
        rows.update(name=markup)
    shown = pages().values()
    assert sum("&lt;script&gt;" in page.text for page in shown) >= 35
    assert not any("<script>" in page.text for page in shown)
    assert all("default-src 'self'" in page["Content-Security-Policy"] for page in shown)


@pytest.mark.long
def test_another_school_sees_no_name_of_ours_on_any_page(pages, school):
    Pupil.objects.update(given="Ourchild")
    for rows in (SchoolClass.objects, Staff.objects, Team.objects, school.tournaments):
        rows.update(name="Ourname")
    school.invitations.update(name="Ourname")
    outsider = make_staff(make_school("Other"), "administrator")
    make_class(outsider, name="Elm")
    shown = [page.text for page in pages(outsider).values() if page.status_code == 200]
    assert len(shown) >= 20
    assert not any(re.search("Ourchild|Ourname|Hill School", text) for text in shown)
    assert any("Ourchild" in page.text for page in pages().values())
