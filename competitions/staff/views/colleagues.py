"""The administrator's list of staff: invitations, roles, classes and closed accounts."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.roster.access import administrator_of
from competitions.roster.models import Act, Invitation, Staff, Teaching, audit
from competitions.saving.edits import Edit
from competitions.staff.forms import ColleagueForm, InvitationForm
from competitions.staff.links import MOST_INVITATIONS, end_orphaned_links, invite, reset_path
from competitions.staff.lists.inviting import with_their_mail
from competitions.staff.providers.models import provider_of
from competitions.staff.teaching import add_teacher, remove_teacher
from competitions.staff.views.handover import hand_over, tell_of_ended_links


@require_http_methods(["GET", "POST"])
def staff_list(request: HttpRequest) -> HttpResponse:
    me = administrator_of(request)
    form = InvitationForm(request.POST or None, me.school)
    if form.is_bound and me.school.invitations.count() >= MOST_INVITATIONS:
        form.add_error(None, _("500 invitations are waiting. Withdraw some first."))
    if form.is_valid():
        with transaction.atomic():
            # Sending the form again replaces the link, rather than leaving a spare one.
            same = Q(name__iexact=form.instance.name)
            if email := form.instance.email:
                same = Q(email=email) | same & Q(email="")
            me.school.invitations.filter(same).delete()
            path = invite(form.instance, me)
            form.instance.classes.set(form.cleaned_data["classes"])
        return _invited(request, form.instance, path)
    accounts = me.school.staff.exclude(role=Staff.Role.SUPPLY).order_by("-is_active", "name")
    teachings = Teaching.objects.select_related("staff", "school_class").order_by("pk")
    taught = Prefetch("teachings", teachings.filter(school_class__closed_on=None))
    context = {
        "form": form,
        "accounts": accounts.prefetch_related(taught),
        "invitations": with_their_mail(me.school),
        "newcomers": me.school.newcomers.order_by("pk"),
        "provider": provider_of(me.school),
        "passes": teachings.filter(staff__school=me.school, staff__expires_at__gt=timezone.now()),
        "untaught": me.school.classes.current().filter(teachings=None),
        "now": timezone.now(),
    }
    return render(request, "staff/list.html", context)


@require_POST
def invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    me = administrator_of(request)
    waiting = get_object_or_404(me.school.invitations, pk=invitation_id)
    if "withdraw" not in request.POST:
        return _invited(request, waiting, invite(waiting, me))
    waiting.delete()
    audit(me, Act.UNINVITED, waiting.role)
    messages.success(request, _("That invitation no longer works."))
    return redirect("staff")


def _invited(request: HttpRequest, invited: Invitation, path: str) -> HttpResponse:
    return hand_over(
        request,
        path,
        title=_("Invitation for %(name)s") % {"name": invited.name},
        advice=_("It makes one account, and works for 14 days."),
        back=reverse("staff"),
    )


@require_http_methods(["GET", "POST"])
def colleague(request: HttpRequest, staff_id: int) -> HttpResponse:
    me = administrator_of(request)
    them = get_object_or_404(me.school.staff.exclude(role=Staff.Role.SUPPLY), pk=staff_id)
    if "reset" in request.POST and them.is_active and them != me:
        audit(me, Act.RESET_LINK, staff=them)
        return hand_over(
            request,
            reset_path(them),
            title=_("New password for %(name)s") % {"name": them.name},
            advice=_("It works once, within a day."),
            back=reverse("staff"),
        )
    form = ColleagueForm(request.POST or None, them)
    # Nobody demotes or closes themselves, so a school always has an administrator.
    form.fields["role"].disabled = them == me
    edit = Edit(request, form)
    if them != me and ("close" in request.POST or "open" in request.POST):
        ended = _open_or_close(them, "open" in request.POST, me)
    elif "unlink" in request.POST:
        _unlink(them, me)
        ended = []
    elif them != me and "no-address" in request.POST:
        _remove_address(them, me)
        ended = []
    elif edit.is_valid():
        ended = _save(form, them, me)
    else:
        return render(request, "staff/colleague.html", {"form": form, "edit": edit, "them": them})
    messages.success(request, _("Saved."))
    tell_of_ended_links(request, ended)
    return redirect("staff")


@transaction.atomic
def _open_or_close(them: Staff, is_active: bool, me: Staff) -> list[str]:
    them.is_active = is_active
    them.save(update_fields=["is_active"])
    audit(me, Act.ACCOUNT_OPENED if is_active else Act.ACCOUNT_CLOSED, staff=them)
    return end_orphaned_links(me.school, me)


@transaction.atomic
def _unlink(them: Staff, me: Staff) -> None:
    """Unlinks from the provider. A closed account stays linked, so its owner cannot rejoin."""
    if them.identity and them.is_active:
        them.identity = ""
        them.save(update_fields=["identity"])
        audit(me, Act.UNLINKED, staff=them)


@transaction.atomic
def _remove_address(them: Staff, me: Staff) -> None:
    """Administrators can only remove an address. Setting their own would give them a way in."""
    if them.email:
        them.email = ""
        them.save(update_fields=["email"])
        audit(me, Act.ADDRESS_REMOVED, staff=them)


@transaction.atomic
def _save(form: ColleagueForm, them: Staff, me: Staff) -> list[str]:
    """Returns the names on the passes and invitations that this ends."""
    if them.role != form.cleaned_data["role"]:
        them.role = form.cleaned_data["role"]
        them.save(update_fields=["role"])
        audit(me, Act.ROLE_CHANGED, them.role, staff=them)
    chosen = set(form.cleaned_data["classes"])
    for each in chosen - form.taught:
        add_teacher(each, them, me)
    ended = [name for each in form.taught - chosen for name in remove_teacher(each, them, me)]
    return ended + end_orphaned_links(me.school, me)
