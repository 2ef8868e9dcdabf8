"""The roster's models, gathered from the modules of this package."""

from competitions.roster.models.audit import Act, AuditEntry, audit
from competitions.roster.models.classes import Absence, Enrolment, Pupil, SchoolClass, Teaching
from competitions.roster.models.groups import GroupMember, PupilGroup
from competitions.roster.models.imports import Import, RecordRequest
from competitions.roster.models.logos import Logo
from competitions.roster.models.schools import House, School, Term
from competitions.roster.models.staff import Guess, Invitation, Staff
from competitions.roster.models.teams import Membership, Separation, Team
from competitions.roster.models.years import Rollover

__all__ = [
    "Absence",
    "Act",
    "AuditEntry",
    "Enrolment",
    "GroupMember",
    "Guess",
    "House",
    "Import",
    "Invitation",
    "Logo",
    "Membership",
    "Pupil",
    "PupilGroup",
    "RecordRequest",
    "Rollover",
    "School",
    "SchoolClass",
    "Separation",
    "Staff",
    "Teaching",
    "Team",
    "Term",
    "audit",
]
