"""How much of what a provider says about a person can be believed."""

from dataclasses import dataclass
from typing import Any

from competitions.staff.addresses import clean_address
from competitions.staff.providers.models import Provider
from competitions.web.tokens import hashed


@dataclass(frozen=True)
class Person:
    identity: str
    """`registration_mark`, then a hash of the issuer and the `sub` claim."""
    name: str
    email: str
    """Empty unless the provider vouches for it."""
    domain: str
    """Empty unless they belong to the organisation that has their address's domain."""

    @property
    def subject(self) -> str:
        return self.identity[self.identity.index(":") :]


def registration_mark(provider: Provider) -> str:
    """Marks the issuer and client id: `sub` differs by issuer, and at Microsoft by client too."""
    return hashed(f"{provider.issuer} {provider.client_id}")[:12] + ":"


def person_from(provider: Provider, claims: dict[str, Any]) -> Person:
    email = clean_address(str(claims.get("email") or ""))
    domain = email.rpartition("@")[2]
    match provider.kind:
        case Provider.Kind.GOOGLE:
            # Anyone can make a personal Google account under a work address, and it stays
            # "verified" after they leave. Only an account that an organisation runs has `hd`.
            managed = bool(claims.get("hd"))
            verified = _is_true(claims.get("email_verified")) and (managed or domain == "gmail.com")
            belongs = managed
        case Provider.Kind.MICROSOFT:
            # `email` is free text, unless `xms_edov` says that its domain's owner is verified.
            # The issuer is one tenant. That tenant's guests have another `idp`.
            verified = _is_true(claims.get("xms_edov"))
            belongs = claims.get("idp", claims["iss"]) == claims["iss"]
        case _:
            verified, belongs = _is_true(claims.get("email_verified")), True
    name = "".join(c for c in str(claims.get("name") or "") if c.isprintable())
    return Person(
        identity=registration_mark(provider) + hashed(f"{provider.issuer} {claims['sub']}"),
        name=" ".join(name.split())[:120] or email[:120],
        email=email if verified else "",
        domain=domain if verified and belongs else "",
    )


def _is_true(claim: object) -> bool:
    """Some providers send it as text."""
    return str(claim).lower() in ("true", "1")
