"""Opens a home link.

The code is in the URL's fragment, which a browser sends in no request and no referrer, and the
page's script POSTs it. So no log or cache holds it, and a chat app's preview signs nobody in.
"""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.practice.access import notice, too_busy
from competitions.practice.home_codes import code_in
from competitions.practice.home_or_school import home_is_on, serves_https
from competitions.practice.learner import Learner
from competitions.practice.signing_in import Way, as_learner, sign_in
from competitions.roster.models import Pupil
from competitions.throttle import (
    Limit,
    TooManyGuesses,
    address_of,
    browser_of,
    count_guess,
    forgive,
)

WRONG_IN_A_BROWSER = 10
WRONG_FROM_AN_ADDRESS = 60
MOST_OPENINGS = 20
"""How often one child's link can be opened. All three limits are for five minutes."""
LONGEST_TYPED = 300


@login_not_required
@require_http_methods(["GET", "POST"])
def open_link(request: HttpRequest) -> HttpResponse:
    if not serves_https():
        return _switched_off(request, 404)
    if request.method == "GET":
        return _ask(request)
    try:
        guess = count_guess(
            Limit(f"home-in:{browser_of(request)}", WRONG_IN_A_BROWSER),
            Limit(f"home-from:{address_of(request)}", WRONG_FROM_AN_ADDRESS),
        )
    except TooManyGuesses as error:
        text = _("Too many tries: %(most)s in five minutes. Wait a little, then try again.")
        return _ask(request, text % {"most": error.most}, 429)
    code = code_in(_typed(request))
    pupil = Pupil.objects.filter(home_link=code).first() if code else None
    learner = as_learner(pupil, at_home=True) if pupil else None
    if learner is None:
        text = _(
            "That link or code does not work. Check it against your slip. If it is the same, it "
            "may have been replaced: ask your teacher for a new one. No work has been lost."
        )
        return _ask(request, text, 404)
    forgive(guess)
    with learner.school_class.school.locale():
        if not home_is_on(learner.school_class.school):
            return _switched_off(request, 403)
        return sign_in_at_home(request, learner, Way.HOME_LINK)


def sign_in_at_home(request: HttpRequest, learner: Learner, way: Way) -> HttpResponse:
    try:
        count_guess(Limit(f"home-openings:{learner.pupil.uid}", MOST_OPENINGS))
    except TooManyGuesses as error:
        return too_busy(request, error.most)
    return sign_in(request, learner, way)


def _typed(request: HttpRequest) -> str:
    return request.POST.get("code", "")[:LONGEST_TYPED]


def _ask(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    context = {"problem": problem, "typed": _typed(request), "longest": LONGEST_TYPED}
    return render(request, "own/home.html", context, status=status)


def _switched_off(request: HttpRequest, status: int) -> HttpResponse:
    advice = _("Your school has turned it off for now. You can still practise at school.")
    return notice(request, "🏫", _("No practice at home just now"), advice, status)
