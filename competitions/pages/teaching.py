"""What to teach next, and the lesson that follows from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from competitions.lessons.models import Lesson
from competitions.pages.lessons import begin
from competitions.reports.teaching import Plan
from competitions.reports.wording import pretty
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.words.vocabulary import vocabulary_of
from games.numbers.leaning import playable
from games.numbers.rules import PRESETS
from games.words.lexicon import Lexicon

MOST_FOCUS = 10
GAME_FOR = {"arithmetic": "educator-bonus", "spelling": "spelling-bonus"}


def _last_lesson(ours: SchoolClass) -> Lesson | None:
    played = ours.lessons.filter(rehearsal=False, matches__isnull=False)
    return played.select_related("school").order_by("-started_at").first()


def _focus(ours: SchoolClass, plan: Plan) -> dict[str, list[str]]:
    """What the class's usual deck can pose of its weakest facts, and its weakest words."""
    preset, words = PRESETS[ours.grade], Lexicon(vocabulary_of(ours))
    deck = str(preset["operations"]), int(preset["lowest"]), int(preset["highest"])
    return {
        "arithmetic": [each for each in plan.weakest("arithmetic") if playable([each], *deck)][
            :MOST_FOCUS
        ],
        "spelling": [each for each in plan.weakest("spelling") if words.accepts(each)][:MOST_FOCUS],
    }


@require_GET
def teach_next(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    lesson = _last_lesson(ours)
    plan = Plan(ours, lesson)
    focus = _focus(ours, plan)
    context = {
        "school_class": ours,
        "lesson": lesson,
        "plan": plan,
        "topics": plan.topics(),
        "groups": plan.groups(),
        "facts": [pretty(each) for each in focus["arithmetic"]],
        "words": focus["spelling"],
    }
    return render(request, "reports/teach_next.html", context)


@require_POST
def lean(request: HttpRequest, class_id: int) -> HttpResponse:
    """Starts a lesson whose deals lean, with the game that leans most ready to start."""
    ours = get_current_class(request, class_id)
    if "stop" in request.POST:
        running = ours.lessons.filter(ended_at=None)
        running.update(focus_facts=[], focus_words=[])
        messages.success(request, _("From the next game, deals are by chance alone."))
        return (
            redirect("lesson", each.pk) if (each := running.first()) else redirect("class", ours.pk)
        )
    focus = _focus(ours, Plan(ours, _last_lesson(ours)))
    lesson = begin(request, ours)
    lesson.focus_facts, lesson.focus_words = focus["arithmetic"], focus["spelling"]
    lesson.save(update_fields=["focus_facts", "focus_words"])
    game = GAME_FOR.get(request.POST.get("subject", ""), GAME_FOR["arithmetic"])
    return redirect(reverse("lesson", args=[lesson.pk], query={"game": game}))
