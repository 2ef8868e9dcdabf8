"""The organiser types a school's name. Its teacher only picks, so no child's name can come in."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.roster.mascots import MASCOTS
from competitions.roster.pictures import alias_for, emoji_for
from competitions.tournaments.models import Tournament, Visit
from competitions.tournaments.visitors.sides import (
    MOST_VISITORS,
    SIZES,
    VisitingSide,
    free_mascots,
    free_pictures,
)

LONGEST_SCHOOL_NAME = 40


class SchoolForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Their school’s name"),
        help_text=gettext_lazy("Keep it short: it is shown beside their children’s pictures."),
        max_length=LONGEST_SCHOOL_NAME,
    )


class SideForm(forms.Form):
    """Enters a new side, with some free pictures already ticked, or changes `side`."""

    def __init__(
        self, visit: Visit, sides: Sequence[VisitingSide], side: VisitingSide | None, data: Any
    ) -> None:
        super().__init__(data)
        self.side, kind = side, visit.tournament.kind
        self._fewest, usual, self._most = SIZES[kind]
        others = [each for each in sides if each is not side]
        self._free = free_pictures(visit, others)
        # Any picture is valid, so that a stale page is told which has been taken.
        self.fields["pictures"] = forms.TypedMultipleChoiceField(
            choices=[(each, each) for each in range(MOST_VISITORS)],
            coerce=int,
            initial=sorted(side.pictures) if side else self._free[:usual],
            error_messages=dict.fromkeys(("required", "invalid_choice"), self.how_many),
        )
        if kind == Tournament.Kind.TEAMS:
            offered = free_mascots(visit, others)
            self.fields["mascot"] = forms.ChoiceField(
                label=_("Team"),
                choices=[
                    (each, f"{MASCOTS[each].emoji} {_(MASCOTS[each].team_name)}")
                    for each in (MASCOTS if data else offered)
                ],
                initial=side.mascot if side else next(iter(offered), ""),
            )

    @property
    def how_many(self) -> str:
        if self._most == 1:
            return _("Choose one picture for the child.")
        text = _("Choose a picture for each child: from %(fewest)s to %(most)s.")
        return text % {"fewest": self._fewest, "most": self._most}

    @property
    def is_for_one(self) -> bool:
        return self._most == 1

    def tiles(self) -> list[tuple[int, str, str, bool]]:
        """(number, emoji, name, ticked) for each free picture, with the ticked ones first."""
        ticked = {str(each) for each in self["pictures"].value() or ()}
        in_order = sorted(self._free, key=lambda each: str(each) not in ticked)
        return [(each, emoji_for(each), alias_for(each), str(each) in ticked) for each in in_order]

    def clean_pictures(self) -> set[int]:
        pictures = set(self.cleaned_data["pictures"])
        if not self._fewest <= len(pictures) <= self._most:
            raise forms.ValidationError(self.how_many)
        return pictures
