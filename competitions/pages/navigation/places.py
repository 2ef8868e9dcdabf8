"""Where each of the adults' pages belongs. A new page goes in here, and gets its links from it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from competitions.pages.navigation.conditions import (
    class_is_open,
    is_administrator,
    is_old_enough_for_tables,
    is_staff,
    period,
    report_filters,
    runs_the_laptop,
)
from competitions.pages.navigation.place import Place, trails_under

_TODAY = Place(_("Today"), "class", inner="seating-plan real-cards", shown_if=(class_is_open,))
_MARK_SHEET = Place(_("Mark sheet"), "mark-sheet", about="listed", inner="pupil-marks")
_PLAN = Place(
    pgettext_lazy("tab", "Plan"),
    shown_if=(class_is_open,),
    tabs=(
        Place(_("Lessons"), "plans", inner="new-plan edit-plan plan planned-lesson half-term"),
        Place(
            _("Spelling lists"),
            "words",
            inner=("spelling-list spelling-weeks ready-lists word-rule", _MARK_SHEET),
            shown_if=(is_staff,),
        ),
        Place(_("Levels"), "levels", inner="choose-work", shown_if=(is_staff,)),
    ),
)
_PRACTICE = Place(
    pgettext_lazy("tab", "Practice"),
    shown_if=(is_staff, class_is_open),
    tabs=(
        Place(_("Daily practice"), "practice", inner="set-work"),
        Place(_("Practice sheets"), "practice-sheets"),
        Place(
            _("Tables check"),
            "tables-check",
            inner="tables-paper tables-scores",
            shown_if=(is_old_enough_for_tables,),
        ),
        Place(_("Class link"), "class-link"),
        Place(_("Home links"), "home-links"),
    ),
)
_PROGRESS = Place(
    _("Progress"),
    shown_if=(is_staff,),
    tabs=(
        Place(_("Teach next"), "teach-next", shown_if=(class_is_open,)),
        Place(_("Arithmetic"), "arithmetic", inner="fact", query=report_filters),
        Place(_("Spelling"), "spelling", query=report_filters),
        Place(_("Standards"), "standards", query=report_filters),
        Place(_("Families"), "families", query=report_filters),
        Place(_("Leaderboard"), "leaderboard", query=period),
        Place(_("Rewards"), "class-rewards", inner="certificates", shown_if=(class_is_open,)),
    ),
)
_PEOPLE = Place(
    _("People"),
    shown_if=(is_staff,),
    tabs=(
        Place(
            _("Pupils"),
            "pupils",
            inner="pupil add-names cards wrong-name",
            shown_if=(class_is_open,),
        ),
        Place(_("Teams"), "teams", shown_if=(class_is_open,)),
        Place(
            pgettext_lazy("of pupils", "Groups"), "groups", inner="group", shown_if=(class_is_open,)
        ),
        Place(_("Adults"), "adults"),
    ),
)
_CLASS = Place(
    about="school_class",
    tab_bar=_("This class"),
    tabs=(_TODAY, _PLAN, _PRACTICE, _PROGRESS, _PEOPLE),
)
_LESSON = Place(route="lesson", about="lesson", inner="read-aloud")
_CLASSES = Place(
    _("Classes"), "home", inner=(_CLASS, _LESSON, "new-class record-requests set-up-tablets")
)

_TOURNAMENT = Place(
    about="tournament",
    tab_bar=_("This tournament"),
    inner="tournament-paper",
    tabs=(
        Place(_("Now"), "tournament", inner="move-on finish-round type-in"),
        Place(_("Standings"), "tournament-standings"),
        Place(_("Rounds"), "tournament-rounds", inner="fixture"),
        Place(_("Entrants"), "tournament-entrants", inner="entrant"),
        Place(_("Visitors"), "visitors"),
        Place(pgettext_lazy("schedule", "Times"), "tournament-schedule"),
        Place(_("Rules"), "tournament-rules"),
        Place(_("Log"), "tournament-log"),
    ),
)
_CONTEST = Place(
    route="contest",
    about="contest",
    inner="change-contest contest-working contest-certificates contest-schools",
)
_SEASON = Place(route="season", about="season", inner="change-season season-certificates")
_COMPETE = Place(
    _("Compete"),
    shown_if=(is_staff,),
    tab_bar=_("Compete"),
    tabs=(
        Place(
            _("Contests"),
            "contests",
            inner=("new-contest contest-file contest-invitation", _CONTEST),
        ),
        Place(_("Tournaments"), "tournaments", inner=("new-tournament", _TOURNAMENT)),
        Place(_("Seasons"), "seasons", inner=("new-season", _SEASON)),
        Place(_("Leaderboards"), "boards"),
        Place(_("Calendar"), "calendar"),
    ),
)

_SCHOOL = Place(
    _("School"),
    shown_if=(is_administrator,),
    tab_bar=_("This school"),
    tabs=(
        Place(_("Overview"), "school-reports"),
        Place(
            _("People"),
            tabs=(
                Place(_("Staff"), "staff", inner="colleague invite-list provider reinvite"),
                Place(_("Pupils"), "directory", inner="record merge erase"),
                Place(_("Import"), "school-import", inner="import-job"),
                Place(_("New year"), "year", inner="year-split year-preview"),
            ),
        ),
        Place(
            _("Settings"),
            tabs=(
                Place(_("General"), "school"),
                Place(_("Logo"), "change-logo"),
                Place(_("Houses"), "houses"),
                Place(_("Languages"), "languages", inner="deck english-deck"),
                Place(_("At home"), "home-settings"),
                Place(_("Tablets"), "tablets-address"),
            ),
        ),
        Place(
            _("Data"),
            tabs=(
                Place(_("Backups"), "backups"),
                Place(_("Privacy"), "privacy"),
                Place("API", "api-tokens", inner="api-token"),
                Place(_("Log"), "audit-log"),
            ),
        ),
        Place(_("This computer"), "computer", inner="restore", shown_if=(runs_the_laptop,)),
    ),
)

MASTHEAD = Place(
    tabs=(
        _CLASSES,
        _COMPETE,
        Place(_("Exports"), "exports", inner="export", shown_if=(is_staff,)),
        _SCHOOL,
    )
)
TRAILS = {trail[-1].route: trail for trail in trails_under(MASTHEAD)}
