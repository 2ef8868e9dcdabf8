"""An administrator sets up the school's provider, and answers those who ask to join."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.roster.access import administrator_of
from competitions.roster.models import Act, audit
from competitions.saving.edits import Edit
from competitions.staff.providers.admitting import approve
from competitions.staff.providers.forms import ProviderForm
from competitions.staff.providers.models import Provider, has_https_name, redirect_address


@require_http_methods(["GET", "POST"])
def provider(request: HttpRequest) -> HttpResponse:
    me = administrator_of(request)
    ours = Provider.objects.filter(school=me.school)
    if "off" in request.POST:
        with transaction.atomic():
            me.school.newcomers.all().delete()
            if ours.delete()[0]:
                audit(me, Act.PROVIDER_CHANGED)
        messages.success(request, _("This school’s staff sign in with a password."))
        return redirect("provider")
    stored = ours.first()
    kind = request.GET.get("kind", "")
    if kind not in Provider.Kind.values:
        kind = stored.kind if stored else Provider.Kind.GOOGLE
    form = ProviderForm(request.POST or None, me.school, kind, stored)
    edit = Edit(request, form, together=True)
    if has_https_name() and edit.is_valid():
        with transaction.atomic():
            form.save()
            audit(me, Act.PROVIDER_CHANGED, form.kind)
        messages.success(request, _("Saved. Now try it."))
        return redirect("provider")
    context = {
        "form": form,
        "edit": edit,
        "stored": stored,
        "kinds": Provider.Kind.choices,
        "has_https_name": has_https_name(),
        "redirect_address": redirect_address(me.school),
    }
    return render(request, "staff/provider.html", context)


@require_POST
def newcomer(request: HttpRequest, newcomer_id: int) -> HttpResponse:
    me = administrator_of(request)
    waiting = get_object_or_404(me.school.newcomers, pk=newcomer_id)
    if "approve" not in request.POST:
        waiting.delete()
        messages.success(request, _("That request has been deleted."))
    elif staff := approve(waiting, me):
        messages.success(request, _("They can sign in now. Give them their classes."))
        return redirect("colleague", staff.pk)
    else:
        messages.warning(request, _("They have an account already."))
    return redirect("staff")
