"""Forms for the school and its terms."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School, Term
from competitions.web.fields import day_input

MOST_TERMS = 200


def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return [(name, name.replace("_", " ")) for name in names]


class SchoolForm(forms.ModelForm[School]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, initial="UTC")

    class Meta:
        model = School
        fields = ["name", "language", "time_zone"]


class SchoolSettingsForm(SchoolForm):
    class Meta(SchoolForm.Meta):
        fields = [
            *SchoolForm.Meta.fields,
            "paper",
            "spelling",
            "curriculum",
            "tablets",
            "keeps_national_ids",
        ]
        help_texts = {
            "language": _(
                "For screens, dates and numbers. The letter games’ words are under Languages."
            ),
            "tablets": _("Optional. Tournaments warn when they need more."),
            "keeps_national_ids": _("Turning this off deletes those that are stored."),
        }


def terms_form(school: School, data: Any) -> "forms.BaseInlineFormSet[Term, School, Any]":
    day = day_input()
    formset = forms.inlineformset_factory(
        School,
        Term,
        fields=["name", "first_day", "last_day"],
        widgets={"first_day": day, "last_day": day},
        extra=1,
        max_num=MOST_TERMS,
        validate_max=True,
    )
    limit = _("A school has at most %(most)s terms.") % {"most": MOST_TERMS}
    terms = formset(data, instance=school, error_messages={"too_many_forms": limit})
    for form in filter(is_gone, terms):
        form.data = {**dict(data.items()), form.add_prefix("DELETE"): "on"}
    return terms


def is_gone(form: "forms.ModelForm[Term]") -> bool:
    """Whether the page had this term, and someone else has since deleted it."""
    return form.instance.pk is None and bool(form["id"].value())
