"""The practice screen's page. It changes nothing: the screen's socket starts the session."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from competitions.practice.access import for_a_learner
from competitions.practice.learner import Learner
from competitions.practice.sessions import DAILY


@require_GET
@never_cache
@for_a_learner
def practise(request: HttpRequest, learner: Learner) -> HttpResponse:
    do = request.GET.get("do", DAILY)
    if not re.fullmatch("[a-z0-9-]{1,40}", do):
        return redirect("own-page")
    return render(request, "practice/play.html", {"pupil_id": learner.pupil.pk, "do": do})
