"""Where a sign-in card leads: to the child's lesson if one is open, and otherwise to their page."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from competitions.lessons.cards import holder_of, open_lessons, scan
from competitions.lessons.views import hold_up
from competitions.pages.own.home import sign_in_at_home
from competitions.practice.access import notice
from competitions.practice.home_or_school import home_is_on, is_at_school
from competitions.practice.signing_in import Way, as_learner, sign_in, sign_out


@login_not_required
@require_GET
def show_card(request: HttpRequest, card: str) -> HttpResponse:
    pupil = holder_of(card)
    learner = as_learner(pupil, not is_at_school(request, pupil.school)) if pupil else None
    if learner is None:
        return hold_up(request, "🤔", _("This card does not work any more"), status=404)
    school = learner.school_class.school
    with school.locale():
        # A lesson shows classmates' names, so a card that has gone home never joins one.
        if learner.at_home and home_is_on(school):
            return sign_in_at_home(request, learner, Way.CARD)
        if learner.at_home:
            advice = _("If you are at school now, tell your teacher.")
            return notice(request, "🏫", _("This card works only at school"), advice, 403)
        if not open_lessons(learner.pupil).exists():
            return sign_in(request, learner, Way.CARD)
        response = scan(request, card)
    if isinstance(response, HttpResponseRedirect):
        sign_out(response)
    return response
