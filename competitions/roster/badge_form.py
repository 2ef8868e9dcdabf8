"""The form for a team's or a house's name, mascot and colour."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.roster.mascots import MASCOTS
from competitions.roster.models.badges import Badged
from competitions.web.fields import QuickSelect

COLOUR_NAMES = {
    "orange": _("Orange"),
    "blue": _("Blue"),
    "green": _("Green"),
    "purple": _("Purple"),
    "yellow": _("Yellow"),
    "red": _("Red"),
    "teal": _("Teal"),
    "pink": _("Pink"),
}


def _mascots() -> list[tuple[str, str]]:
    return [(key, f"{each.emoji} {gettext(each.team_name)}") for key, each in MASCOTS.items()]


class BadgeForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=40)
    mascot = forms.ChoiceField(label=_("Mascot"), choices=_mascots, widget=QuickSelect)
    colour = forms.ChoiceField(label=_("Colour"), choices=COLOUR_NAMES.items(), widget=QuickSelect)

    def __init__(self, badged: Badged, data: Any = None) -> None:
        initial = {name: getattr(badged, name) for name in self.base_fields}
        super().__init__(data, initial=initial, prefix=f"badge-{badged.pk or 'new'}")
        self.badged, self.title = badged, badged.name

    def save(self) -> None:
        for name, value in self.cleaned_data.items():
            setattr(self.badged, name, value)
        self.badged.save()
