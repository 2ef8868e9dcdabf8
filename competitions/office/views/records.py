"""Every pupil in the school, one child's record, and merging two."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.office.merging import look_alikes, merge, objection_to_merging
from competitions.roster.access import administrator_of, get_pupil, staff_of
from competitions.roster.models import Act, Enrolment, Pupil, School, audit
from competitions.roster.moving import archive, join_class
from competitions.roster.names import alphabetical, plain_words
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of, row_id

LINES = 100
OFFERED = 20
SHOWN = {
    "": _("Everyone"),
    "classless": _("In no class"),
    "alike": _("Possible duplicates"),
    "archived": _("Archived"),
    "held": _("On hold"),
}


def _everyone(school: School) -> list[Pupil]:
    columns = ("school", "given", "family", "picture", "source_id", "archived_on", "held", "erased")
    pupils = school.pupils.filter(erased=False).only(*columns)
    return sorted(pupils, key=alphabetical)


def _class_names(school: School) -> dict[int, list[str]]:
    names = defaultdict(list)
    enrolled = Enrolment.objects.filter(school_class__school=school, left_on=None)
    for pupil, name in enrolled.values_list("pupil", "school_class__name"):
        names[pupil].append(name)
    return names


def _search(pupils: Iterable[Pupil], text: str, classes: dict[int, list[str]]) -> list[Pupil]:
    """Filters pupils: each word of `text` must start a word of their name, id or class."""
    wanted = plain_words(text[:100])

    def fits(pupil: Pupil) -> bool:
        words = plain_words(" ".join((pupil.name, pupil.source_id, *classes[pupil.pk])))
        return all(any(word.startswith(each) for word in words) for each in wanted)

    return list(filter(fits, pupils) if wanted else pupils)


@require_GET
def directory(request: HttpRequest) -> HttpResponse:
    school = administrator_of(request).school
    pupils, classes, show = _everyone(school), _class_names(school), request.GET.get("show", "")
    if show == "alike":
        pupils = [each for group in look_alikes(pupils) for each in group]
    elif show == "classless":
        pupils = [each for each in pupils if not (classes[each.pk] or each.archived_on)]
    elif show in ("archived", "held"):
        pupils = [each for each in pupils if (each.held if show == "held" else each.archived_on)]
    found = _search(pupils, request.GET.get("q", ""), classes)
    page = page_of(request, found, LINES)
    lines = [(each, classes[each.pk]) for each in page]
    context = {"page": page, "lines": lines, "shown": SHOWN.items(), "show": show}
    return render(request, "office/directory.html", context)


@require_http_methods(["GET", "POST"])
def record(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil, staff = get_pupil(request, pupil_id), staff_of(request)
    school = staff.school
    if request.method == "POST":
        if "join" in request.POST:
            pk = row_id(request.POST["join"])
            try:
                join_class(pupil, get_object_or_404(school.classes.current(), pk=pk), staff)
            except Cannot as error:
                messages.warning(request, str(error))
        elif "archive" in request.POST:
            archive(pupil, staff)
        elif (held := request.POST.get("held")) and pupil.held != (held == "yes"):
            pupil.held = not pupil.held
            pupil.save(update_fields=["held"])
            audit(staff, Act.HELD if pupil.held else Act.RELEASED, pupil=pupil)
        return redirect("record", pupil_id)

    everyone, classes = _everyone(school), _class_names(school)
    if asked := request.GET.get("q", ""):
        others = _search(everyone, asked, classes)
    else:
        others = next((group for group in look_alikes(everyone) if pupil in group), [])
    enrolments = list(pupil.enrolments.select_related("school_class").order_by("-pk"))
    theirs = [each.school_class_id for each in enrolments if each.left_on is None]
    context = {
        "pupil": pupil,
        "enrolments": enrolments,
        "classes": school.classes.current().exclude(pk__in=theirs),
        "others": [(each, classes[each.pk]) for each in others if each != pupil][:OFFERED],
    }
    return render(request, "office/record.html", context)


@require_http_methods(["GET", "POST"])
def merging(request: HttpRequest, pupil_id: int, other_id: int) -> HttpResponse:
    two = [get_pupil(request, pupil_id), get_pupil(request, other_id)]
    if pupil_id == other_id:
        return redirect("record", pupil_id)
    if request.POST.get("keep") in (str(pupil_id), str(other_id)):
        kept, other = two if request.POST["keep"] == str(pupil_id) else reversed(two)
        with suppress(Cannot):
            merge(kept, other, staff_of(request))
            messages.success(request, _("The two records are now one."))
            return redirect("record", kept.pk)
    context = {"two": two, "objection": objection_to_merging(*two)}
    return render(request, "office/merge.html", context)
