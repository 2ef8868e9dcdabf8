"""Uploading the school's logo, and serving it to staff for certificates."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_http_methods

from competitions.roster.access import administrator_of, staff_of
from competitions.roster.logos import read_logo
from competitions.roster.models import Act, Logo, audit
from competitions.web.errors import Cannot


class LogoForm(forms.Form):
    picture = forms.FileField(
        label=gettext_lazy("A picture of the logo"),
        help_text=gettext_lazy("A PNG, JPEG, GIF, WebP or BMP file, of up to 12 MB."),
        # Listing these types makes an iPad convert a HEIC photo to JPEG before uploading it.
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp,image/bmp"}),
    )

    def clean_picture(self) -> bytes:
        try:
            return read_logo(self.cleaned_data["picture"])
        except Cannot as refusal:
            raise forms.ValidationError(str(refusal)) from None


@require_http_methods(["GET", "POST"])
def change_logo(request: HttpRequest) -> HttpResponse:
    staff, removing = administrator_of(request), "remove" in request.POST
    form = LogoForm(request.POST, request.FILES) if request.method == "POST" else LogoForm()
    if not (removing or form.is_valid()):
        return render(request, "roster/logo.html", {"form": form})
    with transaction.atomic():
        Logo.objects.filter(school=staff.school_id).delete()
        if not removing:
            Logo.objects.create(school_id=staff.school_id, png=form.cleaned_data["picture"])
        audit(staff, Act.SCHOOL_CHANGED)
    messages.success(request, _("The logo has been removed.") if removing else _("Saved."))
    return redirect("change-logo")


@require_GET
def logo(request: HttpRequest) -> HttpResponse:
    found = get_object_or_404(Logo, school=staff_of(request).school_id)
    return HttpResponse(bytes(found.png), content_type="image/png")
