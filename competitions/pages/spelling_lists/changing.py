"""Changing one list a word at a time, and deleting lists."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from competitions.pages.spelling_lists.adding import shown_this_week
from competitions.pages.spelling_lists.saving import deleted_from, save_over, state_of, was_tested
from competitions.pages.spelling_lists.timeline import Notes, Timeline, lexicon_of
from competitions.roster.access import get_current_class
from competitions.saving.edits import is_stale
from competitions.web.errors import Cannot
from competitions.web.parameters import row_id
from competitions.words.list_forms import EntriesForm, PlaceForm
from competitions.words.spellings import as_text


@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, class_id: int, list_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    listed, lexicon = get_object_or_404(ours.spelling_lists, pk=list_id), lexicon_of(ours)
    data = request.POST if request.method == "POST" else None
    form, where = EntriesForm(listed, lexicon, data), PlaceForm(ours, data, listed=listed)
    shown = {"list": state_of(_("This list"), listed)}
    if all([form.is_valid(), where.is_valid()]) and not is_stale(request, shown):
        place = where.place()
        moved = (place.day, place.group) != (listed.starts_on, listed.group)
        try:
            if moved and (taken := place.taken_by()) and taken.words:
                raise Cannot(_("They already have a list from that day. Choose another."))
            if moved and taken:
                taken.delete()
            saved = save_over(listed, place, form.entries)
        except Cannot as error:
            form.add_error(None, str(error))
        else:
            replaced = _("Saved as a new list. The one that was tested is kept, with its marks.")
            messages.success(request, _("The list is saved.") if saved == listed else replaced)
            return redirect("words", class_id)
    context = {
        "school_class": ours,
        "listed": listed,
        "form": form,
        "where": where,
        "shown": shown,
        "tested": was_tested(listed),
        "in_play": listed in Timeline(ours).current,
        "notes": Notes.on(listed.entries, lexicon),
        "this_week": shown_this_week(lexicon),
    }
    return render(request, "words/list.html", context)


@require_POST
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    """Deletes the ticked lists, and puts their words in the page's box so that it can be undone."""
    ours = get_current_class(request, class_id)
    ids = [row_id(each) for each in request.POST.getlist("list")]
    lists = list(ours.spelling_lists.filter(pk__in=ids).order_by("starts_on", "pk"))
    if not lists or any(map(was_tested, lists)):
        tested = _("A list that has been tested is kept for its marks, so nothing was deleted.")
        gone = _("Nothing was deleted: no list was ticked, or it had gone already.")
        messages.warning(request, tested if lists else gone)
        return redirect("words", class_id)
    texts = [as_text(each.entries) for each in lists]
    if len(lists) > 1:
        texts = [f"{each.starts_on}\n{text}" for each, text in zip(lists, texts, strict=True)]
    where = {"starts_on": lists[0].starts_on.isoformat(), "group": lists[0].group_id}
    request.session[deleted_from(ours)] = ["\n\n".join(texts), where]
    ours.spelling_lists.filter(pk__in=ids).delete()
    done = ngettext(
        "Deleted %(count)s list. To have it back, save the words that are now in the box.",
        "Deleted %(count)s lists. To have them back, save the words that are now in the box.",
        len(lists),
    )
    messages.success(request, done % {"count": len(lists)})
    return redirect("words", class_id)
