"""Skill names in everyday words, for families. A skill that is not listed keeps its usual name."""

from django.utils.translation import gettext_lazy as _

from competitions.matches.levels.wording import skill_name
from competitions.roster.models import School

_NAMES = {
    "comparing": _("Saying which number is bigger"),
    "adding-to-ten": _("Adding, up to 10"),
    "subtracting-to-ten": _("Taking away, up to 10"),
    "bonds-10": _("Pairs that make 10"),
    "bonds-20": _("Pairs that make 20"),
    "crossing-ten": _("Adding and taking away across 10"),
    "teens": _("Adding and taking away between 10 and 20"),
    "past-twenty": _("Adding beyond 20"),
    "short-vowels": _("Choosing a, e, i, o or u in short words"),
    "digraphs": _("Two letters that make one sound"),
    "blends": _("Sounds that run together"),
    "silent-e": _("Words that end in a silent e"),
    "vowel-teams": _("Words with ai, ee and oa"),
    "r-controlled": _("Words with ar, or and ir"),
    "other-vowels": _("Words with oi, ou and aw"),
    "dropping-e": _("Dropping the e before an ending"),
    "affixes": _("Beginnings and endings of words"),
    "tricky": _("Everyday words with odd spellings"),
}


def family_name(skill: str, school: School) -> str:
    return str(_NAMES[skill]) if skill in _NAMES else skill_name(skill, school)
