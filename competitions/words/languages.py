"""Loading another language's words, and checking a deck."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from competitions.roster.models import School
from competitions.roster_files.text import Unreadable
from competitions.words.models import Language, WordList
from competitions.words.reading import Read
from games.words.dictionary import MARKS, blocked_words
from games.words.letters import BLANKS, Letter, letters_for

MOST_LANGUAGES = 20
MOST_WORDS = 300_000
MOST_KNOWN = 20_000
SMALLEST_ALPHABET = 12
"""With fewer, five letters forwards in Yo Yo could also be five back."""
LARGEST_ALPHABET = 48
DECK_SIZES = range(60, 151)


@transaction.atomic
def load(school: School, name: str, read: Read, known: bool) -> Language:
    """Adds to the language of that name, or makes it, with a deck that suits its words."""
    language = school.languages.filter(name__iexact=name).first()
    if name.casefold() == "english":
        raise Unreadable(_("English is built in. Allow words for a class, or use another name."))
    if language is None:
        if school.languages.count() >= MOST_LANGUAGES:
            raise Unreadable(_("A school can have %(most)s languages.") % {"most": MOST_LANGUAGES})
        letters = letters_for(list(read.words), LARGEST_ALPHABET) if read.words else ()
        if len(letters) < SMALLEST_ALPHABET:
            raise Unreadable(_("These words have too few different letters for a deck. Add more."))
        language = Language(school=school, name=name, letters=letters)

    alphabet = "".join(each[0] for each in (*language.letters, *language.blanks)) + MARKS
    read.keep_only(lambda word: _fault(word, alphabet))
    before = language.word_list or WordList()
    words = {*before.words.split(), *read.words}
    familiar = {*before.known.split(), *(read.words if known else ())}
    if len(words) > MOST_WORDS or len(familiar) > MOST_KNOWN:
        raise Unreadable(
            _("A language holds up to 300,000 words, of which 20,000 can be for bots and hints.")
        )
    language.word_list = WordList.objects.create(
        school=school,
        words="\n".join(sorted(words)),
        known="\n".join(sorted(familiar)),
        word_count=len(words),
        known_count=len(familiar),
    )
    language.save()
    return language


def _fault(word: str, alphabet: str) -> str | None:
    if word in blocked_words():
        return _("This is blocked in English. A teacher can allow it for a class.")
    return letter_fault(word, alphabet)


def letter_fault(word: str, alphabet: str) -> str | None:
    missing = word.strip(alphabet)[:1]
    return _("The deck has no “%(letter)s”.") % {"letter": missing} if missing else None


def deck_fault(letters: Sequence[Letter], blanks: Sequence[Letter]) -> str | None:
    alphabet, cards = [each.letter for each in letters], sum(each.cards for each in letters)
    if twice := next((letter for letter in alphabet if alphabet.count(letter) > 1), None):
        return _("“%(letter)s” is there twice.") % {"letter": twice}
    if not all(map(str.isalpha, alphabet)):
        return _("Hyphens and apostrophes go on the blanks.")
    if not SMALLEST_ALPHABET <= len(letters) <= LARGEST_ALPHABET:
        return _("A deck needs from 12 to 48 different letters.")
    if cards not in DECK_SIZES:
        return _("A deck needs from 60 to 150 letter cards, and this has %(n)s.") % {"n": cards}
    if sum(each.cards for each in blanks) > BLANKS:
        return _("There are only ten blank cards.")
    return None
