"""The signed cookie that says which child is using a browser, and whether they are at home.

Nothing is stored on the server. The cookie holds the enrolment's id, an expiry, and a keyed hash of
the card or link that let the child in, so it stops working as soon as that is replaced.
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
"""The icon's link, to go back to in the same way. Templates also read this cookie by name."""
AT_SCHOOL_FOR = timedelta(hours=2)
AT_HOME_FOR = timedelta(days=180)


class Way(StrEnum):
    """How a child signed in."""

    CARD = "card"
    CLASS_LINK = "class"
    HOME_LINK = "home"
    ICON = "icon"


def as_learner(pupil: Pupil, at_home: bool) -> Learner | None:
    """The child in the current class that they joined first, since a later one may be a club."""
    present = pupil.enrolments.filter(left_on=None).select_related("school_class__school")
    enrolment = present.order_by("pk").first()
    return Learner(pupil, enrolment.school_class, at_home) if enrolment else None


def cookie_for(learner: Learner, way: Way | None = None) -> str:
    """The cookie's value. `way` defaults to the card at school, and the home link at home."""
    way = way or (Way.HOME_LINK if learner.at_home else Way.CARD)
    enrolment = learner.pupil.enrolments.get(school_class=learner.school_class, left_on=None)
    until = timezone.now() + (AT_HOME_FOR if learner.at_home else AT_SCHOOL_FOR)
    held = [enrolment.pk, learner.at_home, way, int(until.timestamp()), _proof(learner, way)]
    return signing.Signer(salt=COOKIE).sign_object(held)


def learner_for(cookie_value: str) -> Learner | None:
    """The child whom the cookie names, or None if it is no longer valid. It makes one query."""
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
    """Redirects to the child's page with their cookie, replacing whoever was signed in."""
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
        # Forget the class link if it is another class's, or if the child is at home.
        response.delete_cookie(CLASS_COOKIE, samesite="Lax")
    return response


def sign_out(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")


def _proof(learner: Learner, way: Way) -> str:
    pupil, ours = learner.pupil, learner.school_class
    secrets = {
        Way.CARD: [pupil.card],
        # Include the card, which a teacher replaces when its picture password has leaked.
        Way.CLASS_LINK: [pupil.card, ours.link],
        Way.ICON: [pupil.card, ours.school.icon_link, str(ours.on_icon)],
        Way.HOME_LINK: [pupil.home_link],
    }
    # Include the uids, because a restore reuses ids and a merge moves enrolments between pupils.
    facts = [str(pupil.uid), *pupil.merged_uids, *secrets[way]]
    return salted_hmac(COOKIE, " ".join(facts), algorithm="sha256").hexdigest()[:32]
