"""A class's words: this week's spellings, what was refused, and what it allows and blocks."""

from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.matches.words import refused_words, rule_on
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.roster.signals import class_changed
from competitions.words.forms import RuleForm, WordsForm
from competitions.words.languages import letter_fault
from competitions.words.models import ClassLanguage, SpellingList
from competitions.words.reading import Read
from competitions.words.vocabulary import (
    MOST_RULES,
    language_of,
    this_week,
    vocabulary_of,
    word_rules,
)
from games.words.dictionary import MARKS, unaccented
from games.words.lexicon import Lexicon
from games.words.meant import meant_by

ATTEMPTS_READ = 400
REFUSED_SHOWN = 30
DOUBTS_EXPLAINED = 20


@dataclass
class RefusedWord:
    word: str
    pupils: dict[str, None] = field(default_factory=dict)
    meant: dict[str, None] = field(default_factory=dict)


def _lexicon(school_class: SchoolClass) -> Lexicon:
    vocabulary = vocabulary_of(school_class)
    return Lexicon(vocabulary, names=True, blanks=vocabulary.blanks)


@require_http_methods(["GET", "POST"])
def words(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_current_class(request, class_id)
    context: dict[str, Any] = {}
    if request.method == "POST":
        form = WordsForm(request.POST, request.FILES)
        if form.is_valid():
            context = {"read": form.read} | _save_list(school_class, form)
        if form.errors:
            return _page(request, school_class, form=form, **context)
    return _page(request, school_class, **context)


def _save_list(school_class: SchoolClass, form: WordsForm) -> dict[str, Any]:
    read, lexicon, current = form.read, _lexicon(school_class), this_week(school_class)

    def fault(word: str) -> str | None:
        if lexicon.blocks(word):
            return _("This word is blocked. To use it, allow it first.")
        return letter_fault(word, lexicon.alphabet + MARKS)

    if lexicon.vocabulary.language is None:
        # English cards spell café as cafe.
        read.words = {
            unaccented(word) if word.strip(lexicon.alphabet + MARKS) else word: line
            for word, line in read.words.items()
        }
    read.keep_only(fault)
    if read.unusable and not read.words:
        form.add_error(None, _("Nothing here could be used, so the list is as it was."))
        return {}
    if list(read.words) != (current.words if current else []):
        SpellingList.objects.create(school_class=school_class, words=list(read.words))
    return {"saved": True}


def _page(request: HttpRequest, school_class: SchoolClass, **context: Any) -> HttpResponse:
    lexicon, (allowed, blocked) = _lexicon(school_class), word_rules(school_class.pk)
    listed, dictionary = lexicon.vocabulary.listed, lexicon.vocabulary.dictionary
    english = lexicon.vocabulary.language is None
    known = (dictionary.accept, dictionary.names, allowed)
    doubtful = [word for word in listed if not any(word in each for each in known)]
    guesses = {word: meant_by(word)[:1] for word in doubtful[:DOUBTS_EXPLAINED] if english}
    context.setdefault("form", WordsForm(initial={"words": "\n".join(listed)}))
    context |= {
        "school_class": school_class,
        "spellings": this_week(school_class),
        "earlier": school_class.spelling_lists.exclude(words=list(listed))
        .exclude(words=[])
        .order_by("-pk")[:5],
        "doubtful": [(word, guesses.get(word)) for word in doubtful],
        "marked": [word for word in listed if not word.isalpha()],
        "refused": _refused(school_class, lexicon),
        "rule_form": RuleForm(auto_id="rule_%s"),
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
            each.meant |= dict.fromkeys(filter(None, [attempt.meant]))
    return list(found.values())[:REFUSED_SHOWN]


@require_POST
def rule(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_current_class(request, class_id)
    form = RuleForm(request.POST)
    if "forget" in request.POST:
        rule_on(class_id, [request.POST["forget"].replace("\0", "")], allowed=None)
    elif not form.is_valid():
        return _page(
            request, school_class, rule_errors=[e for each in form.errors.values() for e in each]
        )
    else:
        room = rule_on(class_id, list(form.read.words), allowed="block" not in request.POST)
        _report(request, form.read, room)
    class_changed.send(SchoolClass, school_class=school_class)
    return redirect("words", class_id)


def _report(request: HttpRequest, read: Read, room: bool) -> None:
    if not room:
        text = _("A class can allow and block %(most)s words. Take some off first.")
        messages.warning(request, text % {"most": MOST_RULES})
    elif read.words:
        text = _("Blocked: %(words)s") if "block" in request.POST else _("Allowed: %(words)s")
        messages.success(request, text % {"words": ", ".join(read.words)})
    for each in read.unusable[:5]:
        messages.warning(request, f"“{each.text}”: {each.reason}")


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
