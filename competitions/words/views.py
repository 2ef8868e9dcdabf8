"""A school's languages and decks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.access import administrator_of
from competitions.roster_files.text import Unreadable
from competitions.saving.edits import fact, is_stale
from competitions.words.forms import LanguageForm, letter_forms, letters_in
from competitions.words.languages import deck_fault, load
from competitions.words.vocabulary import english_deck


@require_http_methods(["GET", "POST"])
def languages(request: HttpRequest) -> HttpResponse:
    school = administrator_of(request).school
    form, loaded = LanguageForm(request.POST or None, request.FILES or None), None
    # Loading cannot be undone, so the page first shows the letters of a file that is not Unicode.
    valid = form.is_valid()
    unseen = form.encoding_note and "encoding" in request.POST
    if valid and not unseen and "preview" not in request.POST:
        try:
            if not form.read.words:
                raise Unreadable(_("There are no words here. Paste some, or choose a file."))
            loaded = load(school, form.cleaned_data["name"], form.read, form.cleaned_data["known"])
        except Unreadable as error:
            form.add_error(None, str(error))
    context = {
        "form": LanguageForm() if loaded else form,
        "loaded": loaded,
        "assumed": form.encoding_note if loaded else "",
        "read": getattr(form, "read", None),
        "languages": school.languages.exclude(word_list=None)
        .select_related("word_list")
        .defer("word_list__words", "word_list__known"),
    }
    return render(request, "words/languages.html", context)


@require_http_methods(["GET", "POST"])
def deck(request: HttpRequest, language_id: int | None = None) -> HttpResponse:
    school = administrator_of(request).school
    language = english_deck(school.pk)
    if language_id is not None:
        language = get_object_or_404(school.languages, pk=language_id)
    if "remove" in request.POST:
        if language.pk:
            language.delete()
        done = (
            _("Its classes now play in English.")
            if language.word_list_id
            else _("The deck is as it was.")
        )
        messages.success(request, done)
        return redirect("languages")

    letters = letter_forms("letters", language.letters, request.POST or None)
    blanks, problem = letter_forms("blanks", language.blanks, request.POST or None), None
    # Its rows shift when a letter is taken out, so they cannot be merged one by one.
    cards = [list(each) for each in (*language.letters, *language.blanks)]
    shown = {"deck": fact(_("Deck"), len(language.letters), cards)}
    if not is_stale(request, shown) and letters.is_valid() and blanks.is_valid():
        language.letters, language.blanks = letters_in(letters), letters_in(blanks)
        if not (problem := deck_fault(language.letters, language.blanks)):
            language.save()
            messages.success(request, _("The deck is saved, for games that start from now on."))
            return redirect("languages")
    context = {"language": language, "letters": letters, "blanks": blanks, "problem": problem}
    return render(request, "words/deck.html", context | {"shown": shown})
