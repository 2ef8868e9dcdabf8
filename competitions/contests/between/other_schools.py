"""Read-only questions about a contest's other schools, for opening, changing and closing it."""

from competitions.contests.between.models import ContestSchool, Sharing
from competitions.contests.models import Contest


def sharing_of(contest: Contest) -> Sharing | None:
    if contest.between != Contest.Between.SCHOOLS:
        return None
    return Sharing.objects.filter(contest=contest).first()


def is_by_files(contest: Contest) -> bool:
    sharing = sharing_of(contest)
    return bool(sharing and sharing.by_files)


def is_copy(contest: Contest) -> bool:
    """Whether its host is on another server."""
    sharing = sharing_of(contest)
    return bool(sharing and sharing.is_copy)


def is_agreed(contest: Contest) -> bool:
    """Whether another school has accepted its terms, or may be reading them."""
    others = contest.schools.filter(state__in=ContestSchool.ACTIVE)
    return others.exclude(school=contest.school_id).exists()
