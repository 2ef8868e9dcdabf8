"""The "Teach next" page, and the lesson that it starts, which deals more of the weakest items."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from competitions.lessons.models import Lesson
from competitions.matches.levels.choices import chosen_skills, set_one_skill, subject_of
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.summary import only_listed
from competitions.matches.venue import Venue
from competitions.pages.lessons import begin
from competitions.reports.teaching import Group, TeachingAdvice
from competitions.reports.wording import pretty
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.words.vocabulary import fresh_vocabulary
from games.options import skill_keys
from games.words.lexicon import Lexicon

MOST_FOCUS = 10
GAME_FOR = {"arithmetic": "educator-bonus", "spelling": "spelling-bonus"}


def _last_lesson(ours: SchoolClass) -> Lesson | None:
    played = ours.lessons.filter(rehearsal=False, matches__isnull=False)
    return played.select_related("school").order_by("-started_at").first()


def _focus(ours: SchoolClass, plan: TeachingAdvice) -> dict[str, list[str]]:
    """The class's weakest facts and words. Each game deals those of them that it can."""
    words = Lexicon(fresh_vocabulary(Venue.of(ours).words))
    return {
        "arithmetic": plan.weakest("arithmetic")[:MOST_FOCUS],
        "spelling": [each for each in plan.weakest("spelling") if words.accepts(each)][:MOST_FOCUS],
    }


def _with_work(ours: SchoolClass, groups: list[Group]) -> list[tuple[Group, set[int] | None]]:
    """Each group with its children who already have its skill, or None if it cannot be set."""
    own = {each: chosen_skills(ours, each).own for each in SUBJECTS if not only_listed(ours, each)}

    def having(group: Group) -> set[int] | None:
        if (subject := subject_of(group.skill)) is None or subject not in own:
            return None
        members = (pupil.pk for pupil, _finding in group.members)
        return {pk for pk in members if group.skill in skill_keys(own[subject].get(pk, ""))}

    return [(each, having(each)) for each in groups]


@require_GET
def teach_next(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    lesson = _last_lesson(ours)
    plan = TeachingAdvice(ours, lesson)
    focus = _focus(ours, plan)
    context = {
        "school_class": ours,
        "lesson": lesson,
        "plan": plan,
        "topics": plan.topics(),
        "groups": _with_work(ours, plan.groups()),
        "facts": [pretty(each) for each in focus["arithmetic"]],
        "words": [plan.written(word) for word in focus["spelling"]],
    }
    return render(request, "reports/teach_next.html", context)


@require_POST
def give_work(request: HttpRequest, class_id: int) -> HttpResponse:
    """Adds a skill to the posted children's own, or with `back` removes it."""
    ours, skill = get_current_class(request, class_id), request.POST.get("skill", "")
    if subject_of(skill) is None:
        raise BadRequest
    asked, on = request.POST.getlist("pupil"), "back" not in request.POST
    pupils = [each.pupil_id for each in ours.enrolled() if str(each.pupil_id) in asked]
    if pupils:
        set_one_skill(ours, skill, pupils, on)
    else:
        messages.warning(request, _("One of those children has left the class. Choose again."))
    return redirect(reverse("teach-next", args=[ours.pk], fragment="groups" if pupils else None))


@require_POST
def lean(request: HttpRequest, class_id: int) -> HttpResponse:
    """Starts a lesson whose deals favour the weakest items, or with `stop` ends that bias."""
    ours = get_current_class(request, class_id)
    if "stop" in request.POST:
        running = ours.lessons.filter(ended_at=None)
        running.update(focus_facts=[], focus_words=[])
        messages.success(request, _("From the next game, deals are by chance alone."))
        return (
            redirect("lesson", each.pk) if (each := running.first()) else redirect("class", ours.pk)
        )
    focus = _focus(ours, TeachingAdvice(ours, _last_lesson(ours)))
    lesson = begin(request, ours)
    lesson.focus_facts, lesson.focus_words = focus["arithmetic"], focus["spelling"]
    lesson.save(update_fields=["focus_facts", "focus_words"])
    game = GAME_FOR.get(request.POST.get("subject", ""), GAME_FOR["arithmetic"])
    return redirect(reverse("lesson", args=[lesson.pk], query={"game": game}))
