"""The teacher's reports, for a class or for one of its pupils."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_GET

from competitions.matches.levels.summary import Summary, summaries
from competitions.matches.levels.wording import skill_name
from competitions.matches.models import Attempt
from competitions.reports import arithmetic_figures as sums
from competitions.reports import spelling as words
from competitions.reports.arithmetic import OPERATIONS, arithmetic
from competitions.reports.charts import MARKS
from competitions.reports.evidence import Evidence, pupils_in
from competitions.reports.figures import Figure, Value, download, downloads_in_english
from competitions.reports.filters import Filters
from competitions.reports.period import Period
from competitions.reports.standards import Showing, showings
from competitions.reports.wording import STATES, pretty
from competitions.roster.access import get_class
from competitions.roster.models import Pupil
from competitions.roster.models.classes import Grade
from competitions.roster.names import classroom_names
from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import Finding
from competitions.skills.items import NOT_KNOWN
from competitions.skills.standards import CURRICULA
from games.levels.difficulty import Subject
from games.numbers.facts import Fact
from games.registry import PLAYABLE

ANSWERS_LISTED = 200


def filters_for(request: HttpRequest, class_id: int) -> Filters:
    """A child who has left can still be looked up, but only for their time in this class."""
    ours, asked = get_class(request, class_id), request.GET.get("pupil", "")
    if not asked:
        return Filters(request, ours)
    if not (asked.isdecimal() and len(asked) < 19):
        raise Http404
    theirs = Pupil.objects.filter(enrolments__school_class=ours).distinct()
    return Filters(request, ours, get_object_or_404(theirs, pk=asked))


def respond(
    request: HttpRequest, filters: Filters, name: str, figures: Sequence[Figure], **context: Any
) -> HttpResponse:
    period = filters.chosen
    if request.GET.get("figure"):
        return download(request, figures, period.pupil or period.school_class)
    context |= filters.context() | {"query": _query(period), "report": name}
    if period.pupil and not period.work:
        context["has_shared"] = period.attempts().filter(shared=True).exists()
    return render(request, f"reports/{name}.html", context)


def _level(period: Period, subject: Subject) -> Summary | None:
    """The level to show on one child's report, or None if they have left this class."""
    ours, pupil = period.school_class, period.pupil
    if pupil is None or not ours.enrolled().filter(pupil=pupil).exists():
        return None
    return summaries(ours, subject, [pupil.pk])[pupil.pk]


def _query(period: Period) -> str:
    """The filters as a query string, for links between the reports."""
    chosen = {"period": period.span.key, "game": period.game, "work": period.work}
    chosen["place"] = "school" if period.school_only else ""
    return urlencode({name: value for name, value in chosen.items() if value})


def _short_names(period: Period, pupils: Sequence[Pupil]) -> dict[int, str]:
    return {} if period.pupil else classroom_names(pupils)


def _needs(period: Period, needs: Sequence[Finding]) -> list[tuple[str, str, Finding]]:
    school = period.school_class.school
    return [(skill_name(each.skill, school), _(SKILLS[each.skill].tip), each) for each in needs]


@require_GET
@downloads_in_english
def arithmetic_report(request: HttpRequest, class_id: int) -> HttpResponse:
    filters = filters_for(request, class_id)
    period = filters.chosen
    evidence = Evidence(period, "arithmetic")
    report = arithmetic(evidence)
    names = _short_names(period, [line.pupil for line in report.pupils if line.pupil])
    whose = f"&pupil={period.pupil.pk}" if period.pupil else ""
    address = f"{reverse('fact', args=[class_id])}?{_query(period)}{whose}"
    facts = sums.heatmaps(evidence, address)
    charts = [*sums.progress(evidence), *sums.richness(evidence)] if evidence.rows else []
    slips = sums.slips(evidence, names)
    lines = report.pupils if period.pupil else [report.whole_class, *report.pupils]
    return respond(
        request,
        filters,
        "arithmetic",
        [*facts, *charts, *slips],
        summary=_level(period, "arithmetic"),
        answered=bool(evidence.everything),
        operations=[OPERATIONS[sign].label for sign in report.operations],
        lines=[
            (line, line.tallies("".join(report.operations)), _needs(period, line.needs))
            for line in lines
        ],
        facts=facts,
        charts=charts,
        slips=slips,
        states=STATES.items(),
        fact_address=address,
    )


@require_GET
@downloads_in_english
def spelling_report(request: HttpRequest, class_id: int) -> HttpResponse:
    filters = filters_for(request, class_id)
    period = filters.chosen
    evidence, letters = Evidence(period, "spelling"), Evidence(period, "alphabet")
    pupils = pupils_in(evidence, letters)
    charts = [
        *words.features(evidence),
        *words.list_progress(evidence),
        *(words.progress(evidence) if evidence.rows else ()),
        *words.alphabet(letters),
    ]
    wrong = words.misspellings(evidence, _short_names(period, pupils))
    lines = [(line, _needs(period, line.needs)) for line in words.lines(evidence, pupils)]
    figures = [*charts, *wrong]
    helped = len(evidence.everything) - len(evidence.own)
    return respond(
        request,
        filters,
        "spelling",
        figures,
        lines=lines,
        charts=charts,
        wrong=wrong,
        helped=helped,
        summary=_level(period, "spelling"),
    )


@require_GET
@downloads_in_english
def standards_report(request: HttpRequest, class_id: int) -> HttpResponse:
    filters = filters_for(request, class_id)
    period = filters.chosen
    curriculum = request.GET.get("curriculum", "")
    curriculum = curriculum if curriculum in CURRICULA else period.school_class.school.curriculum
    evidence = [Evidence(period, each) for each in ("arithmetic", "spelling")]
    found, pupils = showings(curriculum, *evidence), pupils_in(*evidence)
    grade = Grade.values.index(period.school_class.grade)
    # Later grades' standards get no verdict: a class sees only their easiest part.
    due = [each for each in CURRICULA[curriculum] if each.grade <= grade]
    shown = [each for each in due if found[None][each.code].answers]
    grid = [(pupil, [found[pupil.pk][each.code] for each in shown]) for pupil in pupils]
    counts = [pgettext("answers", "Right"), _("Answers")]
    lowered_by = [_("“I don’t know”"), _("Right but slow")]
    summary = Figure(
        "standards",
        _("Evidence by standard"),
        _("Those that say “quickly” count only check answers given within 6 seconds."),
        [_("Standard"), _("In short"), *counts, "%", _("State"), *lowered_by, _("Children")],
        [
            [
                *(s.code, _(s.about), *each.score, each.score.percent),
                _state(each) if s in due else _("A later grade’s"),
                *(each.not_known, each.slow, each.children),
            ]
            for s in CURRICULA[curriculum]
            for each in [found[None][s.code]]
        ],
    )
    each_pupil = Figure(
        "standards-by-pupil",
        _("Each pupil"),
        "",
        [
            _("Pupil"),
            _("Standard"),
            *counts,
            _("State"),
            *lowered_by,
            pgettext("answers", "Shared"),
        ],
        [
            [p.name, s.code, *each.score, _state(each), each.not_known, each.slow, each.shared]
            for p, row in grid
            for s, each in zip(shown, row, strict=True)
            if each.answers
        ],
    )
    return respond(
        request,
        filters,
        "standards",
        [summary, each_pupil],
        summary=summary,
        each_pupil=each_pupil,
        shown=shown,
        grid=[(pupil, list(map(_cell, row))) for pupil, row in grid],
        curriculum=curriculum,
    )


def _state(showing: Showing) -> str:
    return _("Only its easier part seen") if showing.only_easy else str(STATES[showing.state])


def _cell(showing: Showing) -> tuple[str, str, int]:
    state = showing.state
    text = f"{showing.right}/{showing.answers} {MARKS[state]}" if showing.answers else "–"
    return state, text, showing.not_known


@require_GET
@downloads_in_english
def fact(request: HttpRequest, class_id: int) -> HttpResponse:
    """The answers behind one cell of a heatmap."""
    filters = filters_for(request, class_id)
    if (asked := Fact.read(request.GET.get("fact", ""))) is None:
        raise Http404
    attempts = filters.chosen.attempts().filter(subject="arithmetic", item=str(asked))
    rows: list[list[Value]] = [
        [
            each.pupil.name,
            each.day,
            _(PLAYABLE[each.game].name) if each.game in PLAYABLE else each.game,
            f"{pretty(each.answer)} = {each.target or '?'}",
            _verdict(each),
            round(each.ms / 1000, 1),
            _kind_of_work(each),
        ]
        for each in attempts.select_related("pupil").order_by("-day", "-pk")[:ANSWERS_LISTED]
    ]
    columns = [
        _("Pupil"),
        _("Day"),
        _("Game"),
        _("As given"),
        _("Result"),
        _("Seconds"),
        pgettext("solo or shared", "Work"),
    ]
    note = _("The latest answers. A shared one is listed for each child who was on the tablet.")
    figure = Figure("answers", f"{pretty(str(asked))} = {asked.value}", note, columns, rows)
    return respond(request, filters, "fact", [figure], figure=figure)


def _kind_of_work(answer: Attempt) -> str:
    if answer.at_home:
        return _("At home")
    return pgettext("work", "Shared") if answer.shared else _("Solo")


def _verdict(answer: Attempt) -> str:
    if answer.hinted:
        return _("With help")
    if answer.reason == NOT_KNOWN:
        return _("“I don’t know”")
    return pgettext("one answer", "Right") if answer.correct else pgettext("one answer", "Wrong")
