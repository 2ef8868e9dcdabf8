"""The child process in which django-allauth talks to a provider.

It reads a `Question` and writes a `ProviderReply`. It has its own Django settings and no database,
so the server needs neither allauth's code nor its tables.
"""

import re
import secrets
import sys
from typing import Any

import django
import msgspec
import requests
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from competitions.staff.providers.fetching import Guard
from competitions.staff.providers.messages import Failure, ProviderReply, Question


class _Session(dict[str, Any]):
    """A stand-in for Django's session. It is returned to the server, which stores it."""

    session_key = None

    def save(self) -> None:
        pass


def main() -> None:
    question = msgspec.json.decode(sys.stdin.buffer.read(), type=Question)
    settings.configure(
        INSTALLED_APPS=[
            *("django.contrib.auth", "django.contrib.contenttypes"),
            *("allauth.account", "allauth.socialaccount"),
        ],
        MIDDLEWARE=["allauth.account.middleware.AccountMiddleware"],
        USE_I18N=False,
    )
    django.setup()
    request: Any = HttpRequest()
    request.session = _Session(question.session)
    request.GET.update(question.returned or {})
    try:
        answer = _answer(question, request)
    except Failure as failure:
        answer = ProviderReply(fault=failure.fault, detail=failure.detail)
    except requests.exceptions.SSLError:
        answer = ProviderReply(fault="certificate")
    except requests.Timeout:
        answer = ProviderReply(fault="slow")
    except requests.ConnectionError:
        answer = ProviderReply(fault="unreachable")
    except Exception as error:
        # Report only the exception's type, since its message may quote a token.
        answer = ProviderReply(fault="bad-answer", detail=type(error).__name__)
    answer.session = dict(request.session)
    sys.stdout.buffer.write(msgspec.json.encode(answer))


def _answer(question: Question, request: HttpRequest) -> ProviderReply:
    from competitions.staff.providers.allauth_client import client_for  # It needs `django.setup`.

    guard = Guard(question.private_hosts, question.wait_seconds)
    client = client_for(question, request, guard.session)
    if question.returned is None:
        return _start(question, request, client)
    return _finish(request, client)


def _start(question: Question, request: HttpRequest, client: Any) -> ProviderReply:
    # allauth keeps the state and the PKCE verifier, but has no nonce of its own.
    nonce = secrets.token_urlsafe(16)
    asked = {"nonce": nonce, "prompt": question.prompt}
    response = client.get_provider().redirect(request, "login", data=nonce, auth_params=asked)
    return ProviderReply(location=response.url)


def _finish(request: HttpRequest, client: Any) -> ProviderReply:
    from allauth.socialaccount.providers.oauth2.client import OAuth2Error

    provider = client.get_provider()
    try:
        state = provider.unstash_redirect_state(request, request.GET.get("state", ""))
    except PermissionDenied:
        raise Failure("stale") from None
    if (error := request.GET.get("error")) or "code" not in request.GET:
        fault = re.sub("[^a-z_]", "", error or "")[:40]
        raise Failure("cancelled" if fault == "access_denied" else "refused", fault)
    issuer = client.openid_config["issuer"]
    if request.GET.get("iss", issuer) != issuer:
        raise Failure("bad-answer", "another issuer answered")
    app = provider.app
    try:
        tokens = client.get_access_token_data(
            request, app, client.get_client(request, app), state["pkce_code_verifier"]
        )
    except OAuth2Error as refusal:
        raise Failure("stale" if "invalid_grant" in str(refusal) else "credentials") from None
    token = client.parse_token(tokens)

    def told(part: str) -> dict[str, Any]:
        login = client.complete_login(request, app, token, response=tokens)
        return dict(login.account.extra_data[part])

    claims = told("id_token")
    if claims.get("nonce") != state["data"] or claims.get("azp", app.client_id) != app.client_id:
        raise Failure("bad-answer", "the token is for another sign-in")
    if "email" not in claims and "userinfo_endpoint" in client.openid_config:
        # The standard lets a provider keep the address out of the token.
        del tokens["id_token"]
        more = told("userinfo")
        if more["sub"] != claims["sub"]:
            raise Failure("bad-answer", "the details are another person's")
        claims |= {name: more.get(name) for name in ("email", "email_verified", "name")}
    return ProviderReply(claims=claims)


if __name__ == "__main__":
    main()
