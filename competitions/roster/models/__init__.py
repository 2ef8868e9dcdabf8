from competitions.roster.models.classes import Absence, Enrolment, Pupil, SchoolClass, Teaching
from competitions.roster.models.schools import Guess, House, School, Staff, Term
from competitions.roster.models.teams import Membership, Separation, Team

__all__ = [
    "Absence",
    "Enrolment",
    "Guess",
    "House",
    "Membership",
    "Pupil",
    "School",
    "SchoolClass",
    "Separation",
    "Staff",
    "Teaching",
    "Team",
    "Term",
]
