"""Letting a request in by its token, throttling it, and logging it."""

import math
import re
from datetime import datetime, timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from competitions import throttle
from competitions.api.models import ApiCall, ApiToken, Scope
from competitions.api.problems import Problem
from competitions.roster.models import Act, Guess, audit
from competitions.web.tokens import hashed

MOST_CALLS = 300
WINDOW = timedelta(minutes=1)
MOST_BAD_TOKENS = 30
"""The most from one address in `throttle.WINDOW`. A valid token from there still works."""
CALLS_KEPT = 5000
"""The most log rows kept for each token."""
KEPT_FOR = timedelta(days=90)

_NO_NAME = re.compile(
    r"(from|to|after|limit|max_leavers|(class|pupil|tournament)_id)=[0-9.-]{1,60}"
    r"|(dry_run|rename|remove_missing|move|leave_others|trust)=(true|false|1|0|ids|names)",
    re.IGNORECASE,
)


def admit(request: HttpRequest, scope: Scope) -> ApiCall:
    """Checks the bearer token and its scope, and logs the call. Cookies are never accepted."""
    scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not secret:
        raise _unauthorised("no_token", "Send a token in the header Authorization: Bearer TOKEN.")
    tokens = ApiToken.objects.select_related("school", "made_by")
    token = tokens.filter(token_hash=hashed(secret.strip())).first()
    if token is None:
        _count_bad_token(request)
        raise _unauthorised(
            "unknown_token", "This server has no such token. Check that it is whole."
        )
    call = _begin(request, token)
    require_working(token)
    if scope not in token.scopes:
        detail = f"This needs the scope {scope}, and the token has only {', '.join(token.scopes)}."
        raise Problem(403, "missing_scope", detail)
    _note_use(token, call.at)
    return call


def require_working(token: ApiToken) -> None:
    if token.revoked_at:
        raise _unauthorised("revoked_token", "This token has been revoked. Ask for a new one.")
    if token.is_orphaned:
        detail = "Whoever made this token is no longer an administrator. Ask for a new one."
        raise _unauthorised("revoked_token", detail)


def finish(request: HttpRequest, status: int, error: str = "") -> None:
    if call := getattr(request, "api_call", None):
        ApiCall.objects.filter(pk=call.pk).update(status=status, error=error, counts=call.counts)


def forget_old_calls() -> None:
    """Prunes the call log and long-revoked tokens. The access ledger still lists those."""
    long_ago = timezone.now() - KEPT_FOR
    ApiToken.objects.filter(revoked_at__lt=long_ago).delete()
    for token in ApiToken.objects.all():
        token.calls.filter(at__lt=long_ago).delete()
        if spare := token.calls.order_by("-pk")[CALLS_KEPT:].first():
            token.calls.filter(pk__lte=spare.pk).delete()


def _begin(request: HttpRequest, token: ApiToken) -> ApiCall:
    """Logs the call before it is answered, so that the throttle counts concurrent ones."""
    _refuse_if_too_many(token)
    query = "&".join(filter(_NO_NAME.fullmatch, request.META.get("QUERY_STRING", "").split("&")))
    asked = f"{request.method} {request.path}{'?' if query else ''}{query}"
    with transaction.atomic():
        ApiToken.objects.select_for_update(no_key=True).get(pk=token.pk)
        # Check again under the lock. The first check lets a flood be refused without locking.
        _refuse_if_too_many(token)
        call = token.calls.create(
            at=timezone.now(), address=throttle.address_of(request)[:45], asked=asked[:255]
        )
    request.api_call = call  # type: ignore[attr-defined]
    return call


def _refuse_if_too_many(token: ApiToken) -> None:
    now = timezone.now()
    # Calls that seem to be in the future were made before the server's clock was put back.
    recent = token.calls.filter(at__gt=now - WINDOW, at__lte=now + WINDOW).order_by("-at")
    if oldest := recent.values_list("at", flat=True)[MOST_CALLS - 1 :].first():
        raise _throttled(f"A token may make {MOST_CALLS} requests a minute.", oldest + WINDOW)


def _count_bad_token(request: HttpRequest) -> None:
    limit = throttle.Limit(f"api token from {throttle.address_of(request)}", MOST_BAD_TOKENS)
    try:
        throttle.count_guess(limit)
    except throttle.TooManyGuesses:
        times = Guess.objects.filter(key=limit.key).order_by("-at").values_list("at", flat=True)
        oldest = times[MOST_BAD_TOKENS - 1 :].first() or timezone.now()
        cause = f"This token is unknown, as were {MOST_BAD_TOKENS} from this address in 5 minutes."
        raise _throttled(cause, oldest + throttle.WINDOW) from None


def _note_use(token: ApiToken, at: datetime) -> None:
    """The audit log gets each day's first use, which no flood of later calls can push out."""
    if token.used_at is None or token.school.day_of(token.used_at) != token.school.day_of(at):
        with transaction.atomic():
            if ApiToken.objects.filter(pk=token.pk, used_at=token.used_at).update(used_at=at):
                audit(token.school, Act.TOKEN_USED, f"#{token.pk}")
    elif at - token.used_at >= WINDOW:
        ApiToken.objects.filter(pk=token.pk).update(used_at=at)


def _unauthorised(error: str, detail: str) -> Problem:
    return Problem(401, error, detail, headers={"WWW-Authenticate": "Bearer"})


def _throttled(cause: str, until: datetime) -> Problem:
    seconds = max(1, math.ceil((until - timezone.now()).total_seconds()))
    detail = f"{cause} Try again in {seconds} s."
    return Problem(429, "throttled", detail, headers={"Retry-After": str(seconds)})
