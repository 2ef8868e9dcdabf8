"""What a tablet is told about the language that it spells in."""

from django.utils.translation import gettext as _

from competitions.roster.models import School, SchoolClass
from competitions.words.vocabulary import language_of


def voice_of(school: School) -> str:
    return "en-GB" if school.spelling == School.Spelling.UK else "en-US"


def spelling_note(school: School, ours: SchoolClass | None) -> str:
    """A reminder that the letter games are in English, where the screens are not."""
    if school.language.startswith("en") or (ours and language_of(ours).word_list_id):
        return ""
    return _("In English")
