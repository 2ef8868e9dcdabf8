"""One game or check in a child's practice, and the match that it becomes."""

import secrets
from dataclasses import replace

from msgspec import Struct, to_builtins

from competitions.matches.checks import draft_check
from competitions.matches.dealing import subject_of
from competitions.matches.drafts import Draft, draft_match
from competitions.matches.practice import venue_for
from competitions.matches.sides import Side
from competitions.matches.starting import usual_options
from competitions.practice.harder_questions import stretch_among
from competitions.practice.learner import Learner
from competitions.practice.own_field import OwnField
from competitions.practice.work import skills_set_for
from competitions.words.lists import list_words
from games.dice import Dice
from games.levels.asking import CheckStart
from games.registry import CHECKS, GAMES


class Activity(Struct, frozen=True, omit_defaults=True):
    game: str
    """The slug of a game or a check."""
    items: tuple[str, ...] = ()
    """The facts or words to ask or deal. If empty, the game or check chooses its own."""
    seconds: int = 0
    """Roughly how long it should last, or 0 for its usual length."""
    spelling_list: int | None = None
    """The list to learn or to be tested on, if not the child's list of the day."""


def draft_activity(learner: Learner, activity: Activity) -> Draft:
    """Drafts the activity's match without writing anything. `save_solo` stores the draft."""
    if activity.game not in CHECKS:
        return _draft_game(learner, activity)
    ours, pupil, at_home = learner.school_class, learner.pupil.pk, learner.at_home
    dice, today = Dice(secrets.token_hex(8)), learner.today()
    asked, listed = activity.items, activity.spelling_list
    draft = draft_check(ours, activity.game, pupil, today, dice, asked, listed, at_home=at_home)
    if asked and not (check := CHECKS[activity.game]).from_a_list:
        stretch = stretch_among(learner, check.subject, asked)
        draft.match.plan = to_builtins(CheckStart(grade=ours.grade, stretch=stretch))
    return draft


def _draft_game(learner: Learner, activity: Activity) -> Draft:
    game, pupil = GAMES[activity.game], learner.pupil.pk
    venue = venue_for(learner.school_class, [pupil])
    words = activity.items if subject_of(game) == "spelling" else ()
    if words:
        venue = replace(venue, focus_words=words)
    options = usual_options(game, venue.grade, venue.school) | {"practice": False, "field": "level"}
    if activity.seconds:
        options["time_limit"] = max(1, round(activity.seconds / 60))
    rules = game.rules.resolve(options)
    field = OwnField(venue, game, rules, pupil, activity.items, skills_set_for(learner))
    sides = [Side([[pupil]]), Side(bot=field.bot())]
    draft = draft_match(venue, game, rules, sides, field, table=1, at_home=learner.at_home)
    if words:
        # The picked words become this game's spelling list: it is shown, and answers must be on it.
        written = [each.written for each in list_words(learner.school_class, words).values()]
        draft.match.words = venue.words | {"listed": sorted(words), "written": written}
    return draft
