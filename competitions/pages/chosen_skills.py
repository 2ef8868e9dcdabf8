"""Telling a teacher, before a game starts, which of the class's chosen skills it will deal."""

from django.utils.translation import gettext

from competitions.lessons.models import Lesson
from competitions.matches.dealing import dealable_among, subject_of, with_words
from competitions.matches.levels.wording import skill_name
from competitions.matches.venue import Venue
from competitions.pages.game_form import GameForm
from competitions.roster.models import School
from games.game import AnyGame
from games.options import skill_keys
from games.words.rules import SpellingRules

MOST_NAMED = 2


def cannot_deal(game: AnyGame, skills: str, school: School) -> str:
    """A short warning that names the skills this game cannot deal, or "" if there are none."""
    missing = [key for key in skill_keys(skills) if key not in game.rules.dealable()]
    if not missing:
        return ""
    names = ", ".join(skill_name(key, school) for key in missing[:MOST_NAMED])
    more = "…" if missing[MOST_NAMED:] else ""
    return gettext("Does not practise: %(skills)s") % {"skills": names + more}


class ChosenSkillsNote:
    """Which of the class's and children's chosen skills a game deals at its usual options.

    It also lists the spelling list's words that are too long for the game.
    """

    def __init__(self, lesson: Lesson, form: GameForm) -> None:
        assert lesson.school_class is not None
        chosen = Venue.of(lesson).skills(lesson.school_class, subject_of(form.game))
        pupils = lesson.enrolled().values_list("pupil", flat=True)
        keys = skill_keys(",".join([chosen.for_class, *map(chosen.of, pupils)]))
        rules = with_words(form.game.usual_rules(form.grade), lesson)
        dealt = dealable_among(",".join(keys), rules)
        self.dealt = [skill_name(key, lesson.school) for key in dealt]
        self.left_out = [skill_name(key, lesson.school) for key in keys if key not in dealt]
        self.too_long = (
            [word for word in rules.words.shown_to(None) if len(word) > rules.longest_word]
            if isinstance(rules, SpellingRules)
            else []
        )
