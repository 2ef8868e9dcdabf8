"""Forms for the retention schedule and for an erasure."""

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.privacy.models import RetentionSchedule


class ScheduleForm(forms.ModelForm[RetentionSchedule]):
    class Meta:
        model = RetentionSchedule
        fields = ["leavers", "answers", "moves", "audit"]


class ErasureForm(forms.Form):
    nicknames = forms.CharField(
        label=_("Other names that teachers may have typed for them"),
        help_text=_("Optional. Nicknames or other spellings, with commas between them."),
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
        max_length=200,
        required=False,
    )

    def clean_nicknames(self) -> list[str]:
        return [
            name for each in self.cleaned_data["nicknames"].split(",") if (name := each.strip())
        ]
