"""The health probes (`/healthz` and `/readyz`), and the page that checks a tablet."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from competitions.jobs.pulse import has_pulse
from competitions.lessons.views import device_of
from competitions.live import desk
from competitions.live.spelling_language import voice_of
from competitions.live.transactions import is_busy
from competitions.middleware import school_of
from competitions.pages.network_name import name_to_try
from competitions.practice.access import icons_school
from competitions.roster.models import School

LEAST_FREE_BYTES = 200 * 1024 * 1024


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Whether lessons can be played. They need neither Redis nor the worker."""
    problem = _database() or _play()
    return HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)


@never_cache
@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    """Checks every part. It is public, so it names a failing part but never quotes the error."""
    checks: dict[str, Callable[[], str]] = {"database": _database, "disk": _disk, "worker": _worker}
    if settings.REDIS_URL:
        checks["redis"] = _redis
    problems = {name: check() for name, check in checks.items()}
    failing = [name for name, problem in problems.items() if problem]
    parts = {name: problem or "ok" for name, problem in problems.items()}
    report = {"ready": not failing, "failing": failing, "parts": parts}
    return JsonResponse(report, status=503 if failing else 200)


PROBES = {"/healthz": healthz, "/readyz": readyz}


def answer_probes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """The first middleware: probes come by plain HTTP, and must work with the database down."""
    return lambda request: PROBES.get(request.path_info, get_response)(request)


def _database() -> str:
    try:
        School.objects.exists()
    except DatabaseError:
        return "the database does not answer"
    try:
        with _without_waiting():
            # This updates no row, but a read-only database still refuses it.
            School.objects.filter(pk=0).update(name="")
    except DatabaseError as error:
        if not is_busy(error):
            return "the database cannot be written to"
    return ""


@contextmanager
def _without_waiting() -> Iterator[None]:
    """SQLite has one writer at a time, and a probe must not queue behind a long import."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


def _play() -> str:
    return "the process that plays lessons has stopped" if desk.is_cut_off() else ""


def _disk() -> str:
    try:
        with TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
            probe.write(b"?")
    except OSError:
        return "the data folder cannot be written to"
    full = shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES
    return "the data folder's disk has less than 200 MB free" if full else ""


def _worker() -> str:
    return "" if has_pulse() else "no job has run for 30 seconds: the worker or the beat is down"


def _redis() -> str:
    # Imported here, so that an install without Redis does not spend memory on it.
    from redis import Redis, RedisError

    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2
        ) as redis:
            redis.ping()
    except RedisError:
        return "Redis does not answer"
    return ""


@login_not_required
@require_safe
@ensure_csrf_cookie
def tablet_check(request: HttpRequest) -> HttpResponse:
    """The page's script fetches `?again`, to see which host and cookies reach the server."""
    if "again" not in request.GET:
        trying = name_to_try(request)
        page = render(
            request, "pages/check.html", {"trying": trying, "voice": _dictation_language(request)}
        )
        page.also_connects_to = trying and trying["name"]  # type: ignore[attr-defined]
        return page
    cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
    return JsonResponse({"host": request.get_host(), "cookies": cookies})


def _dictation_language(request: HttpRequest) -> str:
    device = device_of(request)
    school = device.lesson.school if device else icons_school(request) or school_of(request)
    return voice_of(school or School())
