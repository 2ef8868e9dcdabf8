"""Forms for accounts, invitations and passes."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import Invitation, School, Staff
from competitions.roster.models.staff import ACCOUNT_ROLES
from competitions.staff.addresses import accounts_with, is_spoken_for, why_not_to_invite
from competitions.web.fields import ClassesField, day_input, offer

LONGEST_PASSWORD = 200
LONGEST_PASS = timedelta(days=90)
ROLES_EXPLAINED = _(
    "A teacher sees their own classes. A coordinator also runs tournaments for the whole school, "
    "without seeing other classes’ reports. An administrator sees and changes everything."
)


def _new_password(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        max_length=LONGEST_PASSWORD,
        strip=False,
        validators=[validate_password],
    )


class NewStaffForm(forms.ModelForm[Staff]):
    password = _new_password(_("Password"))

    class Meta:
        model = Staff
        fields = ["name", "username"]
        widgets = {
            "username": forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        }
        error_messages = {"username": {"unique": _("That username is taken. Choose another.")}}

    def clean_username(self) -> str:
        return Staff.normalize_username(self.cleaned_data["username"])

    def create(self, school: School, role: str, email: str = "") -> Staff:
        staff = self.save(commit=False)
        staff.school, staff.role = school, role
        is_an_address = "@" in staff.username and not is_spoken_for(staff.username, school)
        staff.email = email or (staff.username if is_an_address else "")
        staff.set_password(self.cleaned_data["password"])
        staff.save()
        return staff


class PasswordForm(forms.Form):
    password = _new_password(_("New password"))


class AccountForm(forms.ModelForm[Staff]):
    """A classroom's computer is often left signed in, so every change asks for the password."""

    password = _new_password(_("New password"))
    present = forms.CharField(
        label=_("Your present password"),
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        max_length=LONGEST_PASSWORD,
        strip=False,
    )

    class Meta:
        model = Staff
        fields = ["name", "email"]
        help_texts = {
            "email": _("Optional. It is used only to reset your password, or to sign you in.")
        }

    def __init__(self, data: Any, staff: Staff) -> None:
        super().__init__(data, instance=Staff.objects.get(pk=staff.pk))
        self.fields["password"].required = False
        self.fields["password"].help_text = _("Leave it empty to keep the one that you have.")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        is_new = email and email.lower() != self.instance.email.lower()
        if is_new and is_spoken_for(email, self.instance.school):
            text = _("Somebody else here has this address. Ask your school’s administrator.")
            raise forms.ValidationError(text)
        return email

    def clean_present(self) -> None:
        if not self.instance.check_password(self.cleaned_data["present"]):
            raise forms.ValidationError(_("That is not your password."))


class ForgottenForm(forms.Form):
    username = forms.CharField(label=_("Username or email"), max_length=254)


class InvitationForm(forms.ModelForm[Invitation]):
    classes = ClassesField(label=_("Their classes"), required=False)

    class Meta:
        model = Invitation
        fields = ["name", "email", "role", "classes"]
        help_texts = {"role": ROLES_EXPLAINED}

    def __init__(self, data: Any, school: School) -> None:
        super().__init__(data, instance=Invitation(school=school))
        offer(self, "classes", school.classes.current())

    def clean_email(self) -> str:
        email: str = (self.cleaned_data["email"] or "").lower()
        if email and (
            known := accounts_with(email, self.instance.school).order_by("is_active").last()
        ):
            raise forms.ValidationError(why_not_to_invite(known))
        return email


class ColleagueForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=ACCOUNT_ROLES, help_text=ROLES_EXPLAINED)
    classes = ClassesField(label=_("Their classes"), required=False)

    def __init__(self, data: Any, colleague: Staff) -> None:
        classes = colleague.school.classes.current()
        self.taught = set(classes.filter(teachings__staff=colleague))
        super().__init__(data, initial={"role": colleague.role, "classes": list(self.taught)})
        offer(self, "classes", classes)


class PassForm(forms.Form):
    name = forms.CharField(label=_("Their name"), max_length=120)
    last_day = forms.DateField(label=_("Their last day"), widget=day_input())

    def __init__(self, data: Any, school: School) -> None:
        self.today = school.today()
        super().__init__(data, initial={"last_day": self.today + timedelta(days=1)})

    def clean_last_day(self) -> date:
        day: date = self.cleaned_data["last_day"]
        if not self.today <= day <= self.today + LONGEST_PASS:
            raise forms.ValidationError(_("Choose a day from today to 90 days ahead."))
        return day
