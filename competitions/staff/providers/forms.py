"""An administrator's settings for their school's provider."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School
from competitions.staff.addresses import clean_address
from competitions.staff.providers.models import Provider
from competitions.staff.stored_secrets import sealed, unsealed

GOOGLE = "https://accounts.google.com"
MICROSOFT = "https://login.microsoftonline.com/{}/v2.0"
PERSONAL_ACCOUNTS = "9188040d-6c67-4c5b-b112-36a304b66dad"
"""The tenant that holds everybody's personal Microsoft account."""
MOST_DOMAINS = 10
_TENANT = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_OWN_FIELDS = {"google": (), "microsoft": ("tenant",), "other": ("name", "issuer")}


def _code(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=300, widget=forms.TextInput(_AS_TYPED), **options
    )


class ProviderForm(forms.Form):
    name = forms.CharField(label=_("Its name, for the button"), max_length=40)
    issuer = _code(_("Issuer’s address"))
    tenant = _code(_("Directory (tenant) ID"))
    client_id = _code(_("Client ID"))
    secret = forms.CharField(
        label=_("Client secret"),
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is never shown again."),
    )
    domains = _code(
        _("Domains that may ask to join"),
        required=False,
        help_text=_(
            "Optional, such as school.example. Pupils often have addresses there too, so whoever "
            "asks sees nothing until you approve them. Left empty, only staff and invited people "
            "get in."
        ),
    )

    def __init__(self, data: Any, school: School, kind: str, stored: Provider | None) -> None:
        self.school, self.kind = school, Provider.Kind(kind)
        self.stored = stored if stored and stored.kind == kind else None
        super().__init__(data, initial=self._as_stored())
        for name in {"name", "issuer", "tenant"}.difference(_OWN_FIELDS[kind]):
            del self.fields[name]
        if self.stored and unsealed(self.stored.sealed_secret):
            self.fields["secret"].required = False
            self.fields["secret"].help_text = _("One is stored. Leave this empty to keep it.")

    def _as_stored(self) -> dict[str, str]:
        if not self.stored:
            return {}
        tenant = _TENANT.search(self.stored.issuer)
        shown = {name: getattr(self.stored, name) for name in ("name", "issuer", "client_id")}
        domains = ", ".join(self.stored.domains)
        return shown | {"tenant": tenant[0] if tenant else "", "domains": domains}

    def clean_tenant(self) -> str:
        found = _TENANT.search(self.cleaned_data["tenant"].lower())
        if not found or found[0] == PERSONAL_ACCOUNTS:
            text = _("Copy your school’s own ID from the app’s Overview. It has 36 characters.")
            raise forms.ValidationError(text)
        return found[0]

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].partition("/.well-known/")[0].rstrip("/")
        forms.URLField(assume_scheme="https").clean(issuer)
        if not re.fullmatch(r"https://[^@?#\\]+", issuer):
            raise forms.ValidationError(_("It must start with https://, and have no ?, # or @."))
        if urlsplit(issuer).hostname in (urlsplit(each).hostname for each in (GOOGLE, MICROSOFT)):
            # These two need their own rules for trusting an address. See `claims.person_from`.
            raise forms.ValidationError(_("Choose Google or Microsoft above instead."))
        return issuer

    def clean_domains(self) -> list[str]:
        typed = re.findall(r"[^\s,;@]+", self.cleaned_data["domains"].lower())
        is_an_address = re.search(r"[^\s,;]@", self.cleaned_data["domains"])
        is_wrong = not all("." in each and clean_address(f"a@{each}") for each in typed)
        if is_an_address or is_wrong or len(typed) > MOST_DOMAINS:
            text = _("Give up to 10 domains, with commas between. A domain is what follows the @.")
            raise forms.ValidationError(text)
        return list(dict.fromkeys(typed))

    def clean(self) -> None:
        # Otherwise changing the issuer to one's own server would reveal the stored secret.
        moved = self.stored and not self.errors and self._issuer() != self.stored.issuer
        if moved and not self.cleaned_data["secret"]:
            self.add_error("secret", _("The provider has changed, so enter its secret."))

    def _issuer(self) -> str:
        if self.kind == Provider.Kind.MICROSOFT:
            return MICROSOFT.format(self.cleaned_data["tenant"])
        return str(self.cleaned_data.get("issuer", GOOGLE))

    def save(self) -> None:
        typed = self.cleaned_data
        values = {
            "kind": self.kind,
            "name": typed.get("name", self.kind.label),
            "issuer": self._issuer(),
            "client_id": typed["client_id"],
            "domains": typed["domains"],
        }
        if typed["secret"]:
            values["sealed_secret"] = sealed(typed["secret"])
        Provider.objects.update_or_create(school=self.school, defaults=values)
