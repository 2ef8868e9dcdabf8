"""The reports for families, for the child, and for the administrator."""

from dataclasses import replace
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.views import child_on_tablet
from competitions.reports.evidence import Evidence
from competitions.reports.families import bests, letter_for
from competitions.reports.family_week import own_work
from competitions.reports.figures import download, downloads_in_english
from competitions.reports.period import span_for, spans
from competitions.reports.school import classes_in, side_by_side
from competitions.reports.teaching import SUBJECTS
from competitions.reports.views.progress import filters_for, respond
from competitions.roster.access import administrator_of
from competitions.roster.models import Pupil
from competitions.roster.names import class_list
from competitions.saving.edits import Edit
from competitions.web.parameters import page_of

LONGEST_COMMENT = 600
COMMENT_LINES = 8
CLASSES_A_PAGE = 40
_SHOWN_BY = ("pupil", "period", "first", "last", "place")


class _Comment(forms.CharField):
    def to_python(self, value: object) -> str | None:
        """Undoes CRLF: a browser counts a line break as one character, but sends two."""
        return super().to_python(str(value or "").replace("\r\n", "\n"))


class CommentsForm(forms.Form):
    def __init__(self, pupils: list[Pupil], saved: dict[int, str], request: HttpRequest) -> None:
        super().__init__(request.POST or None, label_suffix="")
        for pupil in pupils:
            self.fields[f"comment-{pupil.pk}"] = _Comment(
                label=_("Your comment on %(name)s") % {"name": pupil.name},
                initial=saved.get(pupil.pk, ""),
                max_length=LONGEST_COMMENT,
                required=False,
                validators=[_fits_the_page],
            )


def _fits_the_page(text: str) -> None:
    if len(text.splitlines()) > COMMENT_LINES:
        raise forms.ValidationError(_("Keep to %(most)s lines."), params={"most": COMMENT_LINES})


@require_http_methods(["GET", "POST"])
def families(request: HttpRequest, class_id: int) -> HttpResponse:
    filters = filters_for(request, class_id)
    # A family takes the page as the whole story, so ignore the game and solo/shared filters.
    period = filters.chosen = replace(filters.chosen, game="", work="")
    ours = period.school_class
    pupils = [period.pupil] if period.pupil else class_list(ours)
    saved = dict(ours.comments.values_list("pupil", "text"))
    form = CommentsForm(pupils, saved, request)
    edit = Edit(request, form)
    if edit.is_valid():
        with transaction.atomic():
            for pupil, field in zip(pupils, form, strict=True):
                if field.name in form.data and field.name in form.changed_data:
                    text = form.cleaned_data[field.name]
                    ours.comments.update_or_create(pupil=pupil, defaults={"text": text})
        if form.has_changed() or "show" not in request.POST:
            messages.success(request, _("The comments are saved."))
        if "show" not in request.POST:
            return redirect(request.get_full_path())
        asked = {name: value for name in _SHOWN_BY if (value := request.POST.get(name))}
        return redirect(f"{request.path}?{urlencode(asked)}")
    evidence = [Evidence(period, each) for each in SUBJECTS]
    letters = [
        (letter_for(pupil, ours, evidence), field)
        for pupil, field in zip(pupils, form, strict=True)
    ]
    work = own_work(period, [each.pk for each in pupils])
    sheets = [(letter, work[letter.pupil.pk], field) for letter, field in letters]
    context = {"letters": letters, "sheets": sheets, "form": form, "edit": edit}
    return respond(request, filters, "families", [], **context)


@login_not_required
@require_GET
def own_progress(request: HttpRequest) -> HttpResponse:
    """A child's personal bests, shown only while that child is on this tablet."""
    _lesson, enrolment = child_on_tablet(request)
    pupil = enrolment.pupil
    with pupil.school.locale():
        context = {
            "emoji": pupil.emoji,
            "name": pupil.alias if pupil.never_display else pupil.given,
            "bests": bests(pupil, enrolment.school_class),
            "has_shared": pupil.attempts.filter(shared=True, voided=False).exists(),
        }
        return render(request, "reports/bests.html", context)


@require_GET
@downloads_in_english
def whole_school(request: HttpRequest) -> HttpResponse:
    school = administrator_of(request).school
    span = span_for(request.GET.get("period", ""), school)
    if request.GET.get("figure"):
        return download(request, side_by_side(school, span), school)
    page = page_of(request, classes_in(school, span), CLASSES_A_PAGE)
    figures = side_by_side(school, span, list(page))
    context = {"page": page, "figures": figures, "span": span, "spans": spans(span, school)}
    return render(request, "reports/school.html", context)
