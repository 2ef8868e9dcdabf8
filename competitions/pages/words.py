"""A class's words: its spelling lists, what was refused, and what it allows and blocks."""

from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.matches.words import refused_words, rule_on
from competitions.pages.spelling_lists.adding import Adding, shown_in_place, shown_this_week
from competitions.pages.spelling_lists.laying_out import weeks_page
from competitions.pages.spelling_lists.saving import deleted_from
from competitions.pages.spelling_lists.timeline import Notes, Timeline, lexicon_of
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.roster.signals import class_changed
from competitions.web.parameters import page_of
from competitions.words.forms import RuleForm, WordsForm
from competitions.words.list_forms import PlaceForm
from competitions.words.models import ClassLanguage
from competitions.words.reading import Read
from competitions.words.spellings import on_cards
from competitions.words.vocabulary import (
    MOST_RULES,
    language_of,
    word_rules,
)
from competitions.words.weeks_form import LONGEST_TEXT, USUAL_WEEK, has_weeks
from games.words.lexicon import Lexicon

ATTEMPTS_READ = 400
REFUSED_SHOWN = 30
PAST_SHOWN = 10


@dataclass
class RefusedWord:
    word: str
    pupils: dict[str, None] = field(default_factory=dict)
    meant: dict[str, None] = field(default_factory=dict)


@require_http_methods(["GET", "POST"])
def words(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_current_class(request, class_id)
    if request.method != "POST":
        text, place = request.session.pop(deleted_from(school_class), ("", None))
        deleted = {"text": text, "where": PlaceForm(school_class, initial=place)} if place else {}
        return _page(request, school_class, **deleted)
    form, lexicon = WordsForm(request.POST, request.FILES), lexicon_of(school_class)
    form.dictionary, form.trusted = lexicon.vocabulary.language, lexicon.listed
    where = PlaceForm(school_class, request.POST)
    form.full_clean()
    if where.dated and "ticks" not in request.POST and has_weeks(form.text):
        data = request.POST.dict() | {"words": form.text, "a_week": USUAL_WEEK}
        return weeks_page(request, school_class, data)
    adding = Adding(request, form, where, lexicon)
    adding.run()
    context = adding.context | {"sent_for": where}
    if not context.get("saved") and (where.dated or form.errors):
        context["text"] = adding.text if len(adding.text) <= LONGEST_TEXT else ""
    if not context.get("saved") and where.dated:
        # The day may be the problem, so show the whole form again rather than the tick boxes.
        context["where"] = where
        context.pop("ticked", None)
    return _page(request, school_class, **context)


def _page(request: HttpRequest, school_class: SchoolClass, **context: Any) -> HttpResponse:
    lexicon, (allowed, blocked) = lexicon_of(school_class), word_rules(school_class.pk)
    timeline, listed = Timeline(school_class), context.get("listed")
    context.setdefault("rule_form", RuleForm(auto_id="rule_%s"))
    if "where" not in context:
        context["where"] = PlaceForm(school_class, initial={"starts_on": timeline.next_free_day()})
    if "ticked" in context:
        read = context["read"]
        context["offers_ticks"] = bool(read.words) or any(each.words for each in read.unusable)
        saved = {each.word: each for each in listed.entries} if listed else {}
        context["offered"] = [(word, saved.get(word)) for word in read.words]
    noted = [listed] if listed and context.get("saved") else timeline.current
    context |= {
        "school_class": school_class,
        "form": WordsForm(initial={"words": context.get("text", "")}),
        "timeline": timeline,
        "page": page_of(request, timeline.past, PAST_SHOWN),
        "shown": shown_this_week(lexicon) | shown_in_place(listed),
        "notes": Notes.on((entry for each in noted for entry in each.entries), lexicon),
        "refused": _refused(school_class, lexicon),
        "rules": ((_("Allowed"), allowed), (_("Blocked"), blocked)),
        "language": language_of(school_class),
        "languages": school_class.school.languages.exclude(word_list=None),
    }
    return render(request, "words/class.html", context)


def _refused(school_class: SchoolClass, lexicon: Lexicon) -> list[RefusedWord]:
    latest = refused_words(school_class.pk).select_related("pupil").order_by("-at", "-pk")
    found: dict[str, RefusedWord] = {}
    for attempt in latest[:ATTEMPTS_READ]:
        if not lexicon.blocks(attempt.answer):
            each = found.setdefault(attempt.answer, RefusedWord(attempt.answer))
            each.pupils[attempt.pupil.name] = None
            if attempt.meant and not lexicon.blocks(attempt.meant):
                each.meant[attempt.meant] = None
    return list(found.values())[:REFUSED_SHOWN]


@require_POST
def rule(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_current_class(request, class_id)
    form = RuleForm(request.POST, auto_id="rule_%s")
    if "forget" in request.POST:
        rule_on(class_id, [request.POST["forget"].replace("\0", "")], allowed=None)
    elif not form.is_valid():
        return _page(request, school_class, rule_form=form)
    else:
        ruled = _as_played(form.read, lexicon_of(school_class))
        if not rule_on(class_id, ruled, allowed="block" not in request.POST):
            text = _("A class can allow and block %(most)s words. Take some off first.")
            form.add_error(None, text % {"most": MOST_RULES})
            return _page(request, school_class, rule_form=form)
        _report(request, ruled, form.read)
    _stop_leaning_on_blocked(school_class)
    class_changed.send(SchoolClass, school_class=school_class)
    return redirect("words", class_id)


def _as_played(read: Read, lexicon: Lexicon) -> list[str]:
    return list(dict.fromkeys(on_cards(word, lexicon) for word in read.words))


def _stop_leaning_on_blocked(school_class: SchoolClass) -> None:
    """Removes newly blocked words from the weak words that an open lesson's deals favour."""
    lexicon = lexicon_of(school_class)
    for lesson in school_class.lessons.filter(ended_at=None).exclude(focus_words=[]):
        lesson.focus_words = [word for word in lesson.focus_words if not lexicon.blocks(word)]
        lesson.save(update_fields=["focus_words"])


def _report(request: HttpRequest, ruled: list[str], read: Read) -> None:
    if ruled:
        text = _("Blocked: %(words)s") if "block" in request.POST else _("Allowed: %(words)s")
        messages.success(request, text % {"words": ", ".join(ruled)})
    if read.unusable:
        messages.warning(request, " ".join(f"“{e.text}”: {e.reason}" for e in read.unusable[:50]))


@require_POST
def language(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, chosen = get_current_class(request, class_id), request.POST.get("language", "")
    if chosen.isdecimal() and len(chosen) < 19:
        theirs = get_object_or_404(school_class.school.languages, pk=int(chosen))
        ClassLanguage.objects.update_or_create(
            school_class=school_class, defaults={"language": theirs}
        )
    else:
        ClassLanguage.objects.filter(school_class=school_class).delete()
    messages.success(
        request, _("Saved, for games that start from now on. Check this week’s list too.")
    )
    return redirect("words", class_id)
