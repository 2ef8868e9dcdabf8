"""allauth's OpenID Connect client, set up for one school. Only `protocol.py` can import it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import requests
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.http import HttpRequest

from competitions.staff.providers.messages import Failure, Question


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """allauth instantiates this class from its dotted name, so its state is in class attributes."""

    provider: Any
    get_requests_session: Callable[[], requests.Session]

    def get_provider(self, *args: Any, **options: Any) -> Any:
        return self.provider


class _Client(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return str(app.settings["redirect_address"])

    @cached_property
    def openid_config(self) -> dict[str, Any]:
        """The discovery document, with its issuer checked. allauth would trust any issuer in it."""
        try:
            config: dict[str, Any] = super().openid_config
            named, page = config["issuer"].rstrip("/"), config["authorization_endpoint"]
        except (requests.HTTPError, ValueError, KeyError, AttributeError) as error:
            raise Failure("no-provider", type(error).__name__) from None
        if named != self.get_provider().app.settings["server_url"]:
            raise Failure("no-provider", "it names another issuer")
        if not page.startswith("https://"):
            raise Failure("no-provider", "its sign-in page is not HTTPS")
        return config


class _Provider(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = _Client


def client_for(
    question: Question, request: HttpRequest, session: Callable[[], requests.Session]
) -> Any:
    app = SocialApp(
        provider="openid_connect",
        provider_id="school",
        client_id=question.client_id,
        secret=question.secret,
        settings={
            "server_url": question.issuer,
            "redirect_address": question.redirect_address,
            "oauth_pkce_enabled": True,
            "fetch_userinfo": False,
        },
    )
    settings.SOCIALACCOUNT_ADAPTER = f"{__name__}.Adapter"
    Adapter.provider = _Provider(request, app)
    Adapter.get_requests_session = staticmethod(session)
    return Adapter.provider.get_oauth2_adapter(request)
