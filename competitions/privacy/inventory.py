"""Everything that the server stores, in plain words. A test fails for a table that is not here."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Kept(NamedTuple):
    title: StrOrPromise
    what: StrOrPromise
    seen_by: StrOrPromise
    until: StrOrPromise
    """How long it is kept, in words, or the name of a `RetentionSchedule` field."""
    models: str


_TEACHERS = _("The child’s teachers, and administrators")
_ADMINISTRATORS = _("Administrators")
_NOBODY = _("No screen shows them")
_ERASED = _("Until the child is erased")
_ALWAYS = _("Until changed or deleted")

INVENTORY = (
    Kept(
        _("Pupils"),
        _(
            "Given and family name, picture, house, sign-in card, picture password, any home "
            "link, and the roster’s ids. A national number only if the school has opted in."
        ),
        _("The child’s teachers, and administrators. Classmates see a given name"),
        "leavers",
        "Pupil",
    ),
    Kept(
        _("Supports"),
        _(
            "Extra time, handicaps, large text, reading aloud, no motion, a fixed desk, never "
            "being displayed, and whom a child is kept apart from. Never the reason."
        ),
        _TEACHERS,
        _ERASED,
        "Separation",
    ),
    Kept(
        _("First moves"),
        _("Which ways of giving a move a child has used, so that each is shown only once."),
        _NOBODY,
        _ERASED,
        "",
    ),
    Kept(
        _("Contests"),
        _("Each side’s stars and number of players for each day. No child is named."),
        _("The school’s teachers, and any other school in the contest. Children see the scores"),
        _ALWAYS,
        "Contest Season Side SideDay Recount",
    ),
    Kept(
        _("Other schools"),
        _("The names of the schools in a contest or invited to it, and when their totals came."),
        _("Staff of the schools in the contest"),
        _ALWAYS,
        "Sharing ContestSchool",
    ),
    Kept(
        _("Classes and teams"),
        _(
            "Who was in which class, pair and team, and when. Their groups. Which lessons each "
            "child joined."
        ),
        _TEACHERS,
        _ERASED,
        "SchoolClass Enrolment Team Membership Lesson Guest Attendance Rollover RecordRequest "
        "PupilGroup GroupMember",
    ),
    Kept(
        _("Answers and absences"),
        _("Each sum and word, whether it was right, its time, and whether the tablet was shared."),
        _TEACHERS,
        "answers",
        "Attempt Absence",
    ),
    Kept(
        _("Practice and set work"),
        _(
            "When each child practised, for how long, on what, and whether at home. The work that "
            "was set for a class, a group or a child."
        ),
        _TEACHERS,
        "answers",
        "Assignment PracticeSession PracticeStep",
    ),
    Kept(
        _("Stars"),
        _(
            "What each answer earned. When answers are deleted, one total stays for the child, "
            "and one for each day of the class."
        ),
        _("The child, their teachers, and administrators"),
        _ERASED,
        "PupilBank ClassBank",
    ),
    Kept(
        _("Characters"),
        _("The character that each child chose, what it wears, and what they spent stars on."),
        _("The child. Others in a lesson see the character, unless the child is never displayed."),
        _ERASED,
        "Outfit Unlock",
    ),
    Kept(
        _("Maps and badges"),
        _(
            "The badges that each child has been shown, and the word lists that they finished. Of "
            "deleted answers: which facts and words they got right, and on how many days."
        ),
        _("The child, their teachers, and administrators"),
        _ERASED,
        "Logbook",
    ),
    Kept(
        _("Levels"),
        _(
            "Each child’s level in arithmetic and in spelling, worked out from their answers, "
            "any pin on it, and the skills chosen for them."
        ),
        _TEACHERS,
        _ERASED,
        "StoredLevel Pin ChosenSkills",
    ),
    Kept(
        _("Work and times"),
        _(
            "The facts or words that each seat was set, how long it took in each round, and in "
            "practice whether it beat the bot."
        ),
        _NOBODY,
        "answers",
        "",
    ),
    Kept(
        _("Results"),
        _(
            "Who sat where in each game and tournament, places, points and corrections. Each "
            "game’s class, and whether it was a rehearsal or typed in."
        ),
        _(
            "Staff. Public leaderboards show the top few, "
            "by picture unless the school chooses names"
        ),
        _("Kept. An erased child’s seat stays, with no name"),
        "Match Seat Sitting Result Credit Tournament Entrant Member Lobby Round Fixture Placing "
        "Change",
    ),
    Kept(
        _("Visitors"),
        _(
            "A visiting school’s name, a hash of its guest link, and a picture for each child, "
            "with their answers. Never a child’s name."
        ),
        _("The tournament’s staff, and the visiting teacher. No report has their answers"),
        _("14 days after the tournament. Their pictures and results stay"),
        "Visit",
    ),
    Kept(
        _("The moves of games"),
        _("Every tap that counted, by seat, so that a game survives a power cut."),
        _NOBODY,
        "moves",
        "Entry",
    ),
    Kept(
        _("Scores from paper"),
        _("The day and the score of a tables check that a teacher has typed in."),
        _TEACHERS,
        "answers",
        "PaperScore",
    ),
    Kept(_("Comments"), _("A teacher’s note for a family."), _TEACHERS, _ERASED, "Comment"),
    Kept(
        _("Lesson plans"),
        _("Each plan’s name, author and steps, the groups that it names, and the days it is on."),
        _("Its author, the adults of a class that it is planned for, and all staff if shared"),
        _ALWAYS,
        "LessonPlan PlannedLesson",
    ),
    Kept(
        _("Class goals and the logo"),
        _("Each goal’s name and size, and when it was reached. The school’s logo."),
        _("Staff. A class sees its goal"),
        _ALWAYS,
        "ClassGoal Logo",
    ),
    Kept(
        _("Tablets"),
        _("A random cookie for one lesson. No address, and nothing about the device."),
        _NOBODY,
        _("Until the lesson ends"),
        "Device Presence",
    ),
    Kept(
        _("Children’s sign-ins"),
        _(
            "A signed cookie in the child’s browser, with no name in it. For home, recent visits "
            "and wrong links are counted under a keyed hash."
        ),
        _NOBODY,
        _("2 hours at school and 180 days at home. The counts go within 15 minutes"),
        "",
    ),
    Kept(
        _("Staff"),
        _("Name, username, any email, role, classes, last sign-in, and a hash of the password."),
        _("Administrators. Colleagues see the name"),
        _("Kept, since the logs name them. An account can be closed"),
        "Staff Teaching Invitation",
    ),
    Kept(
        _("The school’s sign-in provider"),
        _(
            "Its settings, with the secret encrypted, and a hash of each linked adult’s id there. "
            "None of its tokens."
        ),
        _("Administrators. Nobody sees the secret"),
        _ALWAYS,
        "Provider",
    ),
    Kept(
        _("Requests to join the staff"),
        _("The name and email address of whoever asked, who may be a pupil."),
        _ADMINISTRATORS,
        _("14 days, or until answered, or until any child is erased"),
        "Newcomer",
    ),
    Kept(
        _("Sign-ins"),
        _("Who is signed in, and recent wrong guesses under a keyed hash."),
        _NOBODY,
        _("2 weeks, and 15 minutes"),
        "Session Guess",
    ),
    Kept(
        _("Replies to forms"),
        _("What each form was answered, encrypted, so that sending it twice does it once."),
        _NOBODY,
        _("24 hours"),
        "Receipt",
    ),
    Kept(
        _("The audit log"),
        _("Which adult did what, and when. It points at pupils and holds no names."),
        _ADMINISTRATORS,
        "audit",
        "AuditEntry",
    ),
    Kept(
        _("API tokens"),
        _(
            "Each token’s name, maker and hash. The time, network address and outcome of its "
            "requests, with no names."
        ),
        _ADMINISTRATORS,
        _("Requests for 90 days. A token until 90 days after it is revoked"),
        "ApiToken ApiCall",
    ),
    Kept(
        _("Imports"),
        _("What each changed, so that it can be undone. The file itself is never stored."),
        _ADMINISTRATORS,
        _("7 days"),
        "Import",
    ),
    Kept(
        _("Exports"),
        _("The files that staff have asked for."),
        _("Whoever asked"),
        _("24 hours, or until any child is erased"),
        "Job",
    ),
    Kept(
        _("Settings"),
        _("Terms, holidays, slots, houses, word lists, decks, and the addresses of displays."),
        _("Staff"),
        _ALWAYS,
        "School Term Holiday Slot House Feed Display RetentionSchedule WordList Language "
        "ClassLanguage SpellingList WordRule",
    ),
    Kept(
        _("Backups"),
        _(
            "Copies of all this, on the server. An erased child stays in older ones until they "
            "expire, and is erased again if one is restored."
        ),
        _("Whoever runs the server"),
        _("The last 7 nights, and others for 30 days"),
        "",
    ),
    Kept(
        _("The name on the network"),
        _("The server’s name, and which tablets found it, each by a hash of its address."),
        _("Staff see how many"),
        _ALWAYS,
        "NetworkName NameTrial",
    ),
    Kept(
        _("The erasure ledger"),
        _("A random id for each erased child, and nothing else."),
        _NOBODY,
        _("For good"),
        "",
    ),
    Kept(
        _("The access ledger"),
        _(
            "The present roles, classes, email addresses and password hashes of staff, and new "
            "sign-in cards and links, so that a restore brings no old ones back."
        ),
        _NOBODY,
        _("For good"),
        "",
    ),
)
