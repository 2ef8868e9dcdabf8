"""The cookie that says which child has a browser, and whether they are at home.

Nothing is stored. The cookie holds a keyed hash of whatever let the child in, so it stops working
as soon as that is replaced.
"""

from datetime import timedelta
from enum import StrEnum

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from competitions.practice.learner import Learner
from competitions.roster.models import Enrolment, Pupil

COOKIE = "oyclass_child"
CLASS_COOKIE = "oyclass_class"
"""The class's link that a tablet last opened, to go back to when a child has finished."""
ICON_COOKIE = "oyclass_icon"
"""The link of the home screen's icon, for the same. Templates read it too, by this name."""
AT_SCHOOL_FOR = timedelta(hours=2)
AT_HOME_FOR = timedelta(days=180)


class Way(StrEnum):
    """How a child signed in."""

    CARD = "card"
    CLASS_LINK = "class"
    HOME_LINK = "home"
    ICON = "icon"


def as_learner(pupil: Pupil, at_home: bool) -> Learner | None:
    """In the first of their present classes that they joined, since a later one may be a club."""
    present = pupil.enrolments.filter(left_on=None).select_related("school_class__school")
    enrolment = present.order_by("pk").first()
    return Learner(pupil, enrolment.school_class, at_home) if enrolment else None


def cookie_for(learner: Learner, way: Way | None = None) -> str:
    """Unless `way` says otherwise, they used their card at school and their link at home."""
    way = way or (Way.HOME_LINK if learner.at_home else Way.CARD)
    enrolment = learner.pupil.enrolments.get(school_class=learner.school_class, left_on=None)
    until = timezone.now() + (AT_HOME_FOR if learner.at_home else AT_SCHOOL_FOR)
    held = [enrolment.pk, learner.at_home, way, int(until.timestamp()), _proof(learner, way)]
    return signing.Signer(salt=COOKIE).sign_object(held)


def learner_for(cookie_value: str) -> Learner | None:
    """It makes one query."""
    try:
        pk, at_home, way, until, proof = signing.Signer(salt=COOKIE).unsign_object(cookie_value)
    except signing.BadSignature:
        return None
    present = Enrolment.objects.filter(pk=pk, left_on=None, pupil__erased=False)
    enrolment = present.select_related("pupil", "school_class__school").first()
    if enrolment is None or until <= timezone.now().timestamp():
        return None
    if at_home and not enrolment.school_class.school.home_practice:
        return None
    learner = Learner(enrolment.pupil, enrolment.school_class, at_home)
    return learner if constant_time_compare(proof, _proof(learner, Way(way))) else None


def learner_of(request: HttpRequest) -> Learner | None:
    return learner_for(request.COOKIES.get(COOKIE, ""))


def get_learner(request: HttpRequest) -> Learner:
    """A 404 if no child is signed in."""
    learner = learner_of(request)
    if learner is None:
        raise Http404
    return learner


def sign_in(request: HttpRequest, learner: Learner, way: Way) -> HttpResponse:
    """It leads to their page, in place of whoever had this browser."""
    response = redirect("own-page")
    response.set_cookie(
        COOKIE,
        cookie_for(learner, way),
        max_age=AT_HOME_FOR if learner.at_home else None,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    if request.get_signed_cookie(CLASS_COOKIE, "") != learner.school_class.link or learner.at_home:
        # The pictures that it would go back to are other children's.
        response.delete_cookie(CLASS_COOKIE, samesite="Lax")
    return response


def sign_out(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")


def _proof(learner: Learner, way: Way) -> str:
    pupil, ours = learner.pupil, learner.school_class
    secrets = {
        Way.CARD: [pupil.card],
        # A card is replaced when its picture password is known.
        Way.CLASS_LINK: [pupil.card, ours.link],
        Way.ICON: [pupil.card, ours.school.icon_link, str(ours.on_icon)],
        Way.HOME_LINK: [pupil.home_link],
    }
    # Ids are given out again after a restore, and a merge hands an enrolment to another record.
    facts = [str(pupil.uid), *pupil.merged_uids, *secrets[way]]
    return salted_hmac(COOKIE, " ".join(facts), algorithm="sha256").hexdigest()[:32]
