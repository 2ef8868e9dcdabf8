"""The reports' wording for verdicts, slips, sums and percentages."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from competitions.skills.items import NOT_KNOWN

STATES = {
    "unseen": _("Not seen"),
    "few": _("Too little evidence"),
    "doubtful": _("Worth a check"),
    "needs-work": _("Needs work"),
    "accurate": _("Accurate"),
    "fluent": _("Fluent"),
}
SLIPS = {
    "off-by-one": _("Off by one"),
    "wrong-operation": _("The wrong operation"),
    "neighbour": _("A neighbouring table fact"),
    "off-by-ten": _("Off by ten"),
    "reversed": _("Digits the wrong way round"),
    NOT_KNOWN: _("“I don’t know”"),
}
_SIGNS = str.maketrans({"-": "−", "*": "×", "/": "÷", "r": "√"})


def with_not_known(note: str, count: int) -> str:
    """Appends to `note` how many answers were "I don't know", if any were."""
    text = ngettext(
        "%(count)s answer was “I don’t know” or left blank, which counts as wrong.",
        "%(count)s answers were “I don’t know” or left blank, which counts as wrong.",
        count,
    )
    return f"{note} {text % {'count': count}}".strip() if count else note


def pretty(sum_: str) -> str:
    return sum_.translate(_SIGNS)


def percent(number: int) -> str:
    # Translators: some languages put a space before the sign.
    return gettext("%(percent)s%%") % {"percent": number}
