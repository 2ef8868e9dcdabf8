"""One's own account, and forgotten passwords."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.jobs.models import Job
from competitions.jobs.running import queue
from competitions.roster.access import staff_of
from competitions.roster.models import Act, Staff, audit
from competitions.saving.edits import Edit
from competitions.staff.forms import AccountForm, ForgottenForm, PasswordForm
from competitions.staff.links import owner_of_reset
from competitions.staff.views.signing_in import link_used, welcome
from competitions.throttle import Limit, TooManyGuesses, address_of, count_guess, forgive


@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    me = staff_of(request)
    form = AccountForm(request.POST or None, me)
    edit = Edit(request, form)
    try:
        guess = count_guess(Limit(f"own:{me.pk}", 10)) if form.is_bound else []
    except TooManyGuesses as error:
        text = _("Too many wrong passwords: %(most)s in five minutes. Wait five minutes.")
        messages.warning(request, text % {"most": error.most})
        return redirect("account")
    if not edit.is_valid():
        return render(request, "staff/account.html", {"form": form, "edit": edit})
    forgive(guess)
    me = form.save()
    if form.cleaned_data["password"]:
        _set_password(me, form.cleaned_data["password"])
        request.user = me
        update_session_auth_hash(request, me)
    messages.success(request, _("Saved."))
    return redirect("home")


@login_not_required
@require_http_methods(["GET", "POST"])
def forgotten(request: HttpRequest) -> HttpResponse:
    """It answers the same whether or not there is such an account."""
    form = ForgottenForm(request.POST or None) if settings.MAIL_URL else None
    if not (form and form.is_valid()):
        return render(request, "staff/forgotten.html", {"form": form})
    who = Staff.normalize_username(form.cleaned_data["username"])
    try:
        count_guess(Limit(f"mail:{who}", 2), Limit(f"mail-from:{address_of(request)}", 30))
    except TooManyGuesses as error:
        text = _("That has been asked too often: %(most)s times. Wait five minutes.")
        form.add_error(None, text % {"most": error.most})
        return render(request, "staff/forgotten.html", {"form": form}, status=429)
    named = Staff.objects.filter(Q(username=who) | Q(email__iexact=who), is_active=True)
    for staff in named.exclude(email=""):
        queue(Job.objects.create(kind=Job.Kind.MAIL, school=staff.school, author=staff))
    messages.success(request, _("If that account has an email address, a link is on its way."))
    return redirect("sign-in")


@login_not_required
@require_http_methods(["GET", "POST"])
def reset(request: HttpRequest, staff_id: int, token: str) -> HttpResponse:
    if (staff := owner_of_reset(staff_id, token)) is None:
        return link_used(request)
    form = PasswordForm(request.POST or None)
    with staff.school.locale():
        if not form.is_valid():
            return render(request, "staff/reset.html", {"form": form, "username": staff.username})
    _set_password(staff, form.cleaned_data["password"])
    return welcome(request, staff, "home")


def _set_password(staff: Staff, password: str) -> None:
    """Changing the password also ends their other sessions."""
    staff.set_password(password)
    staff.save(update_fields=["password"])
    audit(staff, Act.PASSWORD_SET)
