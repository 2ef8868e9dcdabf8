"""Recording which tablets can find the server by its name. The server cannot test that itself."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from competitions.network.models import NameTrial
from competitions.network.state import State
from competitions.throttle import address_of

MOST_TRIALS = 500


class TrialCounts(NamedTuple):
    found: int = 0
    missed: int = 0


def tally() -> TrialCounts:
    counts = NameTrial.objects.aggregate(
        yes=Count("pk", filter=Q(found=True)), no=Count("pk", filter=Q(found=False))
    )
    return TrialCounts(counts["yes"], counts["no"])


def is_this_computer(request: HttpRequest, state: State) -> bool:
    own = ("127.0.0.1", "::1", *state.addresses)
    return address_of(request).removeprefix("::ffff:") in own


def note_trial(request: HttpRequest, state: State, found: bool) -> None:
    """Replaces that tablet's last result, so checking again clears a failure from bad Wi-Fi."""
    if not state.is_announced or is_this_computer(request, state):
        return
    tablet = salted_hmac("name-trial", address_of(request), algorithm="sha256").hexdigest()[:16]
    if NameTrial.objects.filter(tablet=tablet, found=found).exists():
        return
    now = {"found": found, "at": timezone.now()}
    NameTrial.objects.update_or_create(tablet=tablet, defaults=now)
    if oldest := list(NameTrial.objects.order_by("-at").values_list("pk", flat=True)[MOST_TRIALS:]):
        NameTrial.objects.filter(pk__in=oldest).delete()
