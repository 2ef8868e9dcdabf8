"""Setting up this server's copy of a contest, from its host's file."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from competitions.contests.between.file_format import Setup
from competitions.contests.between.membership import add_remote, check_size, windows_of
from competitions.contests.between.models import ContestSchool, Sharing
from competitions.contests.creating import check_room, check_terms
from competitions.contests.models import Contest
from competitions.contests.running import WAIT_FOR_FILES, advance
from competitions.contests.sides import school_side
from competitions.roster.models import Act, School, Staff, audit
from competitions.skills.catalogue import SKILLS
from competitions.web.errors import Cannot


def preview(setup: Setup, school: School) -> Contest:
    """The contest that the file would set up, not yet saved."""
    if ours := windows_of(setup.contest, school).first():
        if not ours.sharing.is_copy:
            raise Cannot(_("That is your own school’s file. Send it to the other schools."))
        left = ours.schools.filter(school=school, state=ContestSchool.State.LEFT)
        # A later file may invite it afresh, under a new id.
        if left.filter(uid__in=[each.id for each in setup.invited]).exists():
            raise Cannot(_("Your school has left that contest."))
    if Contest.objects.filter(sharing__series=setup.contest, sides__school=school).exists():
        raise Cannot(_("Your school is in this contest already."))
    if any(key not in SKILLS for key in setup.terms.skills):
        raise Cannot(_("That file was made by a newer oyclass. Upgrade this server first."))
    contest = Contest(school=school, between=Contest.Between.SCHOOLS, **asdict(setup.terms))
    schools = [setup.host, *setup.guests, *setup.invited]
    try:
        contest.clean_fields(exclude=["organiser"])
        check_terms(contest)
        check_size(len(schools))
        if len({each.id for each in schools}) < len(schools):
            raise Cannot(_("It lists a school twice."))
    except (ValidationError, Cannot) as error:
        reason = error.messages[0] if isinstance(error, ValidationError) else str(error)
        text = _("That file’s contest cannot be set up. %(reason)s")
        raise Cannot(text % {"reason": reason}) from None
    if timezone.now() >= contest.ends_at(school) + WAIT_FOR_FILES:
        raise Cannot(_("This contest has ended, so no school can join it."))
    return contest


def join(setup: Setup, as_school: UUID, by: Staff) -> Contest:
    """`as_school` is the id of this school's entry in the host's list of invited schools."""
    contest, school = preview(setup, by.school), by.school
    assert as_school in {each.id for each in setup.invited}
    check_room(school)
    with transaction.atomic():
        windows_of(setup.contest, school).delete()
        contest.save()
        Sharing.objects.create(contest=contest, series=setup.contest, by_files=True, is_copy=True)
        for each in (setup.host, *setup.guests, *setup.invited):
            if each.id == as_school:
                side = school_side(contest, school)
                side.save()
                contest.schools.create(uid=each.id, name=school.name, school=school, side=side)
            else:
                add_remote(contest, each.name, uid=each.id, is_host=each is setup.host)
        audit(by, Act.CONTEST_JOINED, setup.contest)
    advance(contest)
    return contest
