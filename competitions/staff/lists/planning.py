"""Who on a list would be invited, and why the others would not."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.roster.models import School, SchoolClass, Staff
from competitions.roster_files.headers import fold
from competitions.staff.addresses import clean_address, why_not_to_invite
from competitions.staff.links import MOST_INVITATIONS
from competitions.staff.lists.reading import StaffRow, role_called

_BETWEEN_CLASSES = (r"[,;|]", r"[/&+]| (?:and|y) ")


@dataclass
class Invitee:
    where: str
    name: str
    email: str
    role: str = Staff.Role.TEACHER
    classes: list[SchoolClass] = field(default_factory=list)
    reason: str = ""
    """Why they are left out."""

    @property
    def role_label(self) -> str:
        return str(Staff.Role(self.role).label)


class _LeftOut(Exception):
    pass


def plan(lines: list[StaffRow], school: School) -> list[Invitee]:
    """An `Invitee` for each line. A person's later lines add their classes to the first."""
    classes = defaultdict(list)
    for each in school.classes.current():
        classes[_class_key(each.name)].append(each)
    by_address, by_name = _known(school)
    room = MOST_INVITATIONS - school.invitations.filter(expires_at__gt=timezone.now()).count()
    invitees: list[Invitee] = []
    firsts: dict[str, Invitee] = {}
    for line in lines:
        invitees.append(one := Invitee(line.where, line.name, line.email))
        try:
            _fill_in(one, line, classes)
            if reason := by_address.get(one.email) or by_name.get(fold(one.name)):
                raise _LeftOut(reason)
            if first := firsts.get(one.email):
                raise _LeftOut(_repeated(first, one))
            if len(firsts) >= room:
                raise _LeftOut(_("500 invitations are waiting. Withdraw some first."))
            firsts[one.email] = one
        except _LeftOut as reason:
            one.reason = str(reason)
    return invitees


def _class_key(name: str) -> str:
    """The same for "3B" and "3 b", but not for "34" and "3/4"."""
    return " ".join(map(fold, re.findall(r"\d+|[^\W\d]+", name)))


def _known(school: School) -> tuple[dict[str, str], dict[str, str]]:
    """Reasons not to invite someone: by address, and by name for people who have no address."""
    by_address, by_name = {}, {}
    for invited in school.invitations.filter(expires_at__gt=timezone.now()):
        if invited.email:
            by_address[invited.email] = _("They have been invited already.")
        else:
            by_name[fold(invited.name)] = _("Somebody with this name has been invited already.")
    for staff in school.staff.exclude(role=Staff.Role.SUPPLY).order_by("is_active"):
        if staff.email:
            by_address[staff.email.lower()] = why_not_to_invite(staff)
        else:
            by_name[fold(staff.name)] = _("Somebody with this name has an account already.")
    return by_address, by_name


def _fill_in(one: Invitee, line: StaffRow, classes: dict[str, list[SchoolClass]]) -> None:
    if not line.email:
        raise _LeftOut(_("There is no email address."))
    if not (email := clean_address(line.email)):
        raise _LeftOut(_("That is not an email address."))
    one.email, one.name = email, line.name or email[:120]
    if len(one.name) > 120:
        raise _LeftOut(_("The name is longer than 120 letters."))
    if (role := role_called(line.role)) is None:
        text = _("“%(role)s” is not a role. Write teacher, coordinator or administrator.")
        raise _LeftOut(text % {"role": line.role[:60]})
    one.role = role
    one.classes = list(dict.fromkeys(_classes(line.classes, classes, _BETWEEN_CLASSES)))


def _classes(
    text: str, classes: dict[str, list[SchoolClass]], between: tuple[str, ...]
) -> list[SchoolClass]:
    """The classes in a cell. It is split only if no class has the whole name ("Year 3/4")."""
    if not fold(text):
        return []
    alike = classes.get(_class_key(text), [])
    exact = [each for each in alike if each.name.casefold() == text.strip().casefold()]
    if not exact and between and len(parts := re.split(between[0], text)) > 1:
        try:
            return [each for part in parts for each in _classes(part, classes, between[1:])]
        except _LeftOut:
            if not alike:
                raise
    if len(found := exact or alike) == 1:
        return found
    if not found and between[1:]:
        return _classes(text, classes, between[1:])
    several = _("Several classes are called “%(name)s”.")
    problem = several if found else _("There is no class called “%(name)s”.")
    raise _LeftOut(problem % {"name": text.strip()[:60]})


def _repeated(first: Invitee, again: Invitee) -> str:
    if (fold(first.name), first.role) != (fold(again.name), again.role):
        text = _("Line %(line)s has this address, with another name or role.")
    else:
        first.classes = list(dict.fromkeys([*first.classes, *again.classes]))
        text = _("The same person as line %(line)s, who gets these classes too.")
    return text % {"line": first.where}
