"""The administrator's pages of tokens."""

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from competitions.api.models import READING, Scope
from competitions.api.tokens import make_token, revoke
from competitions.roster.access import administrator_of
from competitions.roster.models.classes import LONGEST_NAME
from competitions.saving.receipts import ShownOnce
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of

LINES = 100


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=LONGEST_NAME)
    scopes = forms.MultipleChoiceField(
        label=_("What it may do"),
        choices=Scope.choices,
        initial=list(READING),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one.")},
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


@require_http_methods(["GET", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    me = administrator_of(request)
    form = TokenForm(request.POST or None)
    if form.is_valid():
        try:
            made, secret = make_token(me, **form.cleaned_data)
        except Cannot as refusal:
            form.add_error("name", str(refusal))
        else:
            context = {"token": made, "secret": secret}
            return ShownOnce(render_to_string("api/secret.html", context, request))
    tokens = me.school.api_tokens.select_related("made_by")
    page = page_of(request, tokens.order_by(F("revoked_at").desc(nulls_first=True), "pk"), LINES)
    return render(request, "api/tokens.html", {"form": form, "page": page})


@require_http_methods(["GET", "POST"])
def one_token(request: HttpRequest, token_id: int) -> HttpResponse:
    me = administrator_of(request)
    token = get_object_or_404(me.school.api_tokens.select_related("made_by"), pk=token_id)
    if request.method == "POST":
        revoke(token, me)
        messages.success(request, gettext("That token no longer works."))
        return redirect("api-tokens")
    page = page_of(request, token.calls.order_by("-at", "-pk"), LINES)
    return render(request, "api/token.html", {"token": token, "page": page})
