"""An administrator turns practice at home on, and says which addresses are the school's."""

import re
from ipaddress import ip_network
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from competitions.practice.home_or_school import is_at_school, serves_https
from competitions.roster.access import administrator_of
from competitions.roster.models import Act, School, audit
from competitions.saving.edits import Edit, save_changed
from competitions.throttle import address_of

MOST_NETWORKS = 50


class HomeForm(forms.ModelForm[School]):
    class Meta:
        model = School
        fields = ["home_practice", "networks"]
        widgets = {"networks": forms.Textarea({"rows": 3, "spellcheck": "false"})}
        help_texts = {
            "home_practice": gettext_lazy(
                "Teachers can then print a personal link for each family. Turning this off stops "
                "every link at once, and turning it on again brings them back."
            ),
            "networks": gettext_lazy(
                "One on each line, such as 203.0.113.7 or 203.0.113.0/24. From anywhere else a "
                "class’s link does not open, and a sign-in card counts as being at home."
            ),
        }

    def clean_home_practice(self) -> bool:
        wanted = bool(self.cleaned_data["home_practice"])
        if wanted and "home_practice" in self.changed_data and not serves_https():
            raise forms.ValidationError(_("This needs a server with HTTPS."))
        return wanted

    def clean_networks(self) -> str:
        typed = re.findall(r"[^\s,;]+", self.cleaned_data["networks"])
        if len(typed) > MOST_NETWORKS:
            text = _("Give at most %(most)s addresses.")
            raise forms.ValidationError(text % {"most": MOST_NETWORKS})
        return "\n".join(dict.fromkeys(map(_network, typed)))

    def clean(self) -> dict[str, Any]:
        # A server that homes can reach must not show them a class's names.
        if self.cleaned_data.get("home_practice") and self.cleaned_data.get("networks") == "":
            text = _("Give at least one, so that school can be told from home.")
            self.add_error("networks", text)
        return self.cleaned_data


def _network(text: str) -> str:
    try:
        # A server that has IPv6 puts "::ffff:" before an IPv4 address, and "%eth0" after some.
        network = ip_network(re.sub(r"^::ffff:(?=.*\.)|%.*", "", text), strict=False)
    except ValueError:
        problem = _("“%(text)s” is not an internet address.")
        raise forms.ValidationError(problem % {"text": text[:60]}) from None
    return str(network.network_address if network.num_addresses == 1 else network)


@require_http_methods(["GET", "POST"])
def home_settings(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    # A fresh copy, because a form writes even invalid values into its instance.
    form = HomeForm(request.POST or None, instance=School.objects.get(pk=staff.school_id))
    edit = Edit(request, form)
    if edit.is_valid():
        with transaction.atomic():
            save_changed(form)
            audit(staff, Act.HOME_CHANGED)
        messages.success(request, _("Saved."))
        return redirect("home-settings")
    context = {
        "form": form,
        "edit": edit,
        "https": serves_https(),
        "address": address_of(request),
        "outside": not is_at_school(request, staff.school),
    }
    return render(request, "own/home_settings.html", context)
