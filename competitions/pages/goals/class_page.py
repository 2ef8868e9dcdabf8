"""The teacher's Rewards page: the class's goal, turning rewards off, and each child's totals."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from competitions.reports.period import spans, this_term
from competitions.rewards.exploring.badges import badges_of
from competitions.rewards.exploring.voyage import voyages_of
from competitions.rewards.goals.filling import filling_of, set_goal, stop_goal
from competitions.rewards.goals.models import FEWEST_STARS, LONGEST_GOAL, MOST_STARS
from competitions.rewards.goals.size import suggest
from competitions.rewards.outfits import looks_of
from competitions.rewards.totals import earned
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.roster.names import pupils_of
from competitions.roster.signals import class_changed
from competitions.saving.edits import Edit


class GoalForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("What is the class playing for?"),
        max_length=LONGEST_GOAL,
        widget=forms.TextInput({"placeholder": gettext_lazy("Extra playtime")}),
    )
    target = forms.IntegerField(
        label=gettext_lazy("Stars to earn together"), min_value=FEWEST_STARS, max_value=MOST_STARS
    )


@require_http_methods(["GET", "POST"])
def rewards(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, posted = get_current_class(request, class_id), request.POST
    if "switch" in posted:
        on = posted["switch"] == "on"
        SchoolClass.objects.filter(pk=ours.pk).update(rewards=on)
        return _done(request, ours, _("Saved."))
    filling, suggestion = filling_of(ours), suggest(ours)
    goal = filling and filling.goal
    # Identifies the goal that a page showed, so a stale page cannot rename or start another.
    state = f"{goal.pk} {'reached' if goal.reached_at else 'open'}" if goal else ""
    if is_stale := posted.get("goal", state) != state:
        messages.warning(request, _("The goal has just changed, so nothing was saved. Look again."))
    if "stop" in posted:
        if is_stale:
            return redirect("class-rewards", ours.pk)
        stop_goal(ours)
        return _done(request, ours, _("The class has no goal now."))
    being_filled = goal if goal and not goal.reached_at else None
    initial: dict[str, object] = {"target": suggestion.target}
    if being_filled:
        initial = {"name": being_filled.name, "target": being_filled.target}
    form = GoalForm(posted or None, initial=initial)
    # Only an existing goal needs the stale-form check. A new one's suggested size keeps changing.
    edit = being_filled and Edit(request, GoalForm(initial=initial) if is_stale else form)
    if not is_stale and (edit or form).is_valid():
        set_goal(ours, **form.cleaned_data)
        return _done(request, ours, _("Saved."))
    term = this_term(ours.school)
    context = {
        "school_class": ours,
        "filling": filling,
        "is_open": being_filled is not None,
        "state": state,
        "form": form,
        "edit": edit,
        "suggestion": suggestion,
        "reached": ours.goals.exclude(reached_at=None).order_by("-pk")[:5],
        "children": _children(ours),
        "spans": [each for each in spans(term, ours.school) if not each.tournament],
    }
    return render(request, "goals/class.html", context)


def _done(request: HttpRequest, ours: SchoolClass, text: str) -> HttpResponse:
    class_changed.send(SchoolClass, school_class=ours)
    messages.success(request, text)
    return redirect("class-rewards", ours.pk)


def _children(ours: SchoolClass) -> list[dict[str, object]]:
    """Each child's stars and badges, in name order so that it does not read as a leaderboard."""
    pupils = pupils_of(ours)
    ids = [each.pk for each in pupils]
    stars, looks, voyages = earned(ids), looks_of(ids), voyages_of(ids, ours)
    return [
        {
            "pupil": pupil,
            "look": looks[pupil.pk],
            "stars": stars[pupil.pk],
            "found": len(voyages[pupil.pk].finds.found),
            "badges": {e.series: e for e in badges_of(voyages[pupil.pk]) if e.is_earned}.values(),
        }
        for pupil in pupils
    ]
