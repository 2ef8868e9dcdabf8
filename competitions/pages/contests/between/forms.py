"""Inviting schools. What is typed here, and the contest's name, is read at other schools."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.contests.between.membership import check_size
from competitions.contests.between.other_schools import is_agreed
from competitions.contests.models import Contest
from competitions.privacy.name_search import NameSearch, part_names, whole_names
from competitions.roster.models import Pupil, School
from competitions.web.errors import Cannot

LONGEST_NAME = 120


class OurNames:
    """Finds a school's pupils' and staff's names in some text."""

    def __init__(self, school: School) -> None:
        pupils = list(school.pupils.filter(erased=False))
        self._whole, self._any, self._someone = NameSearch(), NameSearch(), Pupil(pk=0)
        whole = [name for each in pupils for name in whole_names(each)]
        parts = [name for each in pupils for name in part_names(each)]
        for name in school.staff.values_list("name", flat=True):
            whole += [name] if " " in name else []
            parts += [word for word in name.split() if len(word) > 2]
        self._whole.add(self._someone, whole)
        self._any.add(self._someone, whole + parts)
        # The other schools are told its name anyway.
        for search in (self._whole, self._any):
            search.add(None, [school.name])

    def whole_in(self, text: str) -> bool:
        return self._whole.without(text, {self._someone}) != text

    def any_in(self, text: str) -> bool:
        return self._any.without(text, {self._someone}) != text


class InviteForm(forms.Form):
    names = forms.CharField(
        label=_("The other schools’ names, one on each line"),
        max_length=10_000,
        widget=forms.Textarea({"rows": 3}),
    )
    where = forms.ChoiceField(
        label=_("Where they use oyclass"),
        choices=[
            ("files", _("On a server of their own: we will swap files")),
            ("link", _("On this server: I will send a link")),
        ],
        initial="files",
        widget=forms.RadioSelect,
    )
    no_names = forms.BooleanField(
        label=_("It is not about any of our pupils or staff"), required=False
    )

    def __init__(self, contest: Contest, *args: Any) -> None:
        super().__init__(*args)
        self.contest, self.is_doubtful = contest, False
        if not self.is_bound:
            del self.fields["no_names"]

    def clean_names(self) -> list[str]:
        lines = (" ".join(line.split()) for line in self.cleaned_data["names"].splitlines())
        names = [each for each in lines if each]
        if any(len(each) > LONGEST_NAME for each in names):
            text = gettext("A school’s name can have at most %(most)s letters.")
            raise forms.ValidationError(text % {"most": LONGEST_NAME})
        try:
            check_size(len(names))
        except Cannot as error:
            raise forms.ValidationError(str(error)) from None
        return names

    def clean(self) -> None:
        ours, crossing = OurNames(self.contest.school), []
        if not is_agreed(self.contest):
            crossing.append(self.contest.name)
            if ours.whole_in(self.contest.name):
                text = gettext(
                    "The contest’s name has a pupil’s or a teacher’s name in it, and other "
                    "schools would see it. Change the contest’s name first."
                )
                raise forms.ValidationError(text)
        if self.cleaned_data.get("where") == "files":
            crossing += self.cleaned_data.get("names", [])
        doubtful = next((each for each in crossing if ours.any_in(each)), None)
        self.is_doubtful = doubtful is not None
        if doubtful and not self.cleaned_data["no_names"]:
            text = gettext(
                "Other schools will see “%(text)s”, which has a word that is also someone’s name "
                "here. Change it, or tick the box."
            )
            raise forms.ValidationError(text % {"text": doubtful})
