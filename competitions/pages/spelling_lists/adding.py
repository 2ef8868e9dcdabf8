"""Adding a spelling list. A request with no day, as version 1 sent, sets today's list."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.pages.spelling_lists.saving import save_over, state_of
from competitions.roster_files.text import Unreadable
from competitions.saving.edits import ShownValue, fact, is_stale
from competitions.web.errors import Cannot
from competitions.words.forms import WordsForm
from competitions.words.list_forms import PlaceForm
from competitions.words.lists import list_words
from competitions.words.models import ListWord, SpellingList
from competitions.words.reading import Read, read_exact_words
from competitions.words.spellings import ListSlot, as_text, entries_of, keep_playable, save_list
from competitions.words.vocabulary import this_week
from games.words.lexicon import Lexicon


def shown_this_week(lexicon: Lexicon) -> dict[str, ShownValue]:
    return {"list": fact(_("This week’s spellings"), *lexicon.listed)}


def shown_in_place(listed: SpellingList | None) -> dict[str, ShownValue]:
    return {"place": state_of(_("The list for that day"), listed)}


class Adding:
    """Handles one POST. Afterwards, `context` holds what the page should show."""

    def __init__(
        self, request: HttpRequest, form: WordsForm, where: PlaceForm, lexicon: Lexicon
    ) -> None:
        self._request, self._form, self._where, self._lexicon = request, form, where, lexicon
        self._corrects = request.POST.get("corrects", "")
        self.context: dict[str, Any] = {"sent": form, "corrects": self._corrects}
        self.text = form.text or request.POST.get("words", "")
        """The text to put back in the box if nothing is saved."""
        self._chosen: Read | None = None

    def run(self) -> None:
        """Saves the clearly usable words at once.

        The page then lists every word with a tick box.
        """
        if not self._form.is_valid():
            return
        keep_playable(self._form.read, self._lexicon)
        self.context["read"] = self._form.read
        try:
            entries = self._ticked() if "ticks" in self._request.POST else self._read()
            if self._where.is_valid():
                self._save(entries)
        except (Unreadable, Cannot) as error:
            self._form.add_error(None, str(error))

    def _read(self) -> list[ListWord]:
        self.context["ticked"] = list(self._form.read.words)
        if self._form.text.strip() and not self._form.read.words:
            raise Unreadable(_("Nothing here could be used, so the list is as it was."))
        if self._where.dated and not self._form.read.words:
            raise Unreadable(_("There are no words here. Paste some, or choose a file."))
        return entries_of(self._form.read, self._lexicon)

    def _ticked(self) -> list[ListWord]:
        ticked = self.context["ticked"] = list(dict.fromkeys(self._request.POST.getlist("ticked")))
        chosen = read_exact_words(ticked, self._form.most)
        keep_playable(chosen, self._lexicon)
        if not chosen.words:
            raise Unreadable(_("No word that can be used is ticked, so the list is as it was."))
        if self._form.text.strip():
            entries = entries_of(self._form.read, self._lexicon, list(chosen.words))
        else:
            # From an earlier list, or a ready-made one.
            entries = list(list_words(self._where.school_class, chosen.words).values())
        self.text, self._chosen = as_text(entries), chosen
        return entries

    def _save(self, entries: Sequence[ListWord]) -> None:
        place = self._where.place()
        saved, listed = (self._on_its_day if self._where.dated else self._today)(place, entries)
        if saved:
            self.context |= {"saved": True, "count": len(entries), "listed": listed}
            self.context |= {"corrects": listed.pk if listed else ""}
            self.context["read"] = self._chosen or self._form.read

    def _on_its_day(
        self, place: ListSlot, entries: Sequence[ListWord]
    ) -> tuple[bool, SpellingList | None]:
        """Saves a dated list. It replaces another on that day only if the teacher saves again."""
        taken = place.taken_by()
        self.context["listed"] = taken
        if taken and taken.words and taken.entries != entries:
            if str(taken.pk) != self._corrects:
                self.context["corrects"] = taken.pk
                text = _(
                    "Nothing is saved yet. They already have a list from %(day)s: %(words)s. "
                    "Choose another day, or save again to replace it."
                )
                day = date_format(place.day, "MONTH_DAY_FORMAT")
                raise Cannot(text % {"day": day, "words": taken.text})
            if is_stale(self._request, shown_in_place(taken)):
                return False, None
        return True, save_over(taken, place, entries)

    def _today(
        self, place: ListSlot, entries: Sequence[ListWord]
    ) -> tuple[bool, SpellingList | None]:
        """Saves an undated list as today's, but never over one that the sender has not seen."""
        current, words = this_week(place.school_class), [each.word for each in entries]
        if words == ((current.unblocked_words if words else current.words) if current else []):
            return True, current
        if is_stale(self._request, shown_this_week(self._lexicon)):
            return False, None
        if current and str(current.pk) == self._corrects and current.starts_on == place.day:
            return True, save_over(current, place, entries)
        return True, save_list(place, entries)
