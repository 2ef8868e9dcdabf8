from competitions.roster.models.classes import Absence, Enrolment, Pupil, SchoolClass, Teaching
from competitions.roster.models.schools import Guess, School, Staff, Term
from competitions.roster.models.teams import Membership, Team

__all__ = [
    "Absence",
    "Enrolment",
    "Guess",
    "Membership",
    "Pupil",
    "School",
    "SchoolClass",
    "Staff",
    "Teaching",
    "Team",
    "Term",
]
