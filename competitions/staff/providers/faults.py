"""The message shown for each way in which a provider sign-in can fail."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.staff.providers.messages import Fault

FAULTS: dict[Fault, StrOrPromise] = {
    "unreachable": _("%(provider)s cannot be reached. Try again later, or use your password."),
    "slow": _("%(provider)s took too long to answer. Try again later, or use your password."),
    "busy": _("The server could not ask %(provider)s just now. Try again, or use your password."),
    "private": _(
        "%(provider)s is on a private network. Whoever runs the server must first list it in "
        "OYCLASS_PRIVATE_PROVIDERS."
    ),
    "certificate": _(
        "The server does not trust the certificate of %(provider)s. Tell your IT staff."
    ),
    "no-provider": _(
        "%(provider)s was not found where the settings say. An administrator should check the "
        "issuer’s address or the tenant ID."
    ),
    "no-secret": _(
        "oyclass has moved to another server, so an administrator must enter the client secret "
        "for %(provider)s again."
    ),
    "credentials": _(
        "%(provider)s refused the school’s client ID or secret, which may have expired. An "
        "administrator should check them."
    ),
    "cancelled": _("Signing in with %(provider)s was cancelled, or is not allowed for you."),
    "refused": _("%(provider)s refused to sign you in. Tell your IT staff, or use your password."),
    "stale": _("That sign-in with %(provider)s is too old, or was used already. Start again."),
    "bad-answer": _(
        "The answer from %(provider)s could not be trusted. Tell your IT staff, and have them "
        "check the server’s clock."
    ),
}
