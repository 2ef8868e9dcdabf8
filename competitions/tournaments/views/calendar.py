"""A tournament's times, and the school's calendar with its holidays and its feed."""

from calendar import Calendar
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.address import addresses_for
from competitions.plans.calendar import plan_of, planned_in
from competitions.roster.access import classes_of, coordinator_of, staff_of
from competitions.roster.models import School, Staff
from competitions.saving.edits import ShownValue, fact
from competitions.tournaments import tablets
from competitions.tournaments.access import get_tournament, tournaments_of
from competitions.tournaments.clashes import clashes
from competitions.tournaments.forms import MOST_HOLIDAYS, MOST_SLOTS, HolidayForm, SlotForm
from competitions.tournaments.ical import Stretch, calendar_file, timed_rounds
from competitions.tournaments.models import Feed, Holiday, Round
from competitions.tournaments.record import game_of
from competitions.tournaments.rounds import plan_rounds
from competitions.tournaments.schedule import replan_school
from competitions.tournaments.views.page import changing, page
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of, row_id
from competitions.web.tokens import new_token

ROUNDS_A_PAGE = 100
Stretches = Callable[[School], Iterable[Stretch]]


def _no_stretches(school: School) -> Iterable[Stretch]:
    return ()


@require_http_methods(["GET", "POST"])
def schedule(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    form = SlotForm(tournament.school, request.POST if "add" in request.POST else None, tournament)
    if form.is_valid() or "remove" in request.POST or "restore" in request.POST:
        with changing(request, tournament):
            for slot in tournament.slots.all():
                if str(slot.pk) == request.POST.get("remove"):
                    slot.delete()
            if "restore" in request.POST:
                tournament.rounds.filter(not_before__gt=timezone.now()).update(not_before=None)
            if form.is_valid():
                if tournament.slots.count() >= MOST_SLOTS:
                    raise Cannot(
                        _("A tournament has at most %(most)s slots.") % {"most": MOST_SLOTS}
                    )
                # Two teachers may add the same one.
                if not tournament.slots.filter(**form.cleaned_data).exists():
                    tournament.slots.create(**form.cleaned_data)
            plan_rounds(tournament)
        return redirect("tournament-schedule", tournament.pk)
    warnings, plan = clashes(tournament.school), tablets.plan_of(tournament)
    rounds = list(Round.titled().filter(tournament=tournament))
    shown = page_of(request, rounds, ROUNDS_A_PAGE)
    left = [each for each in rounds if each.status != Round.Status.DONE]
    return page(
        request,
        tournament,
        "schedule",
        form=form,
        page=shown,
        times=times_shown(each for each in shown if each.status != Round.Status.DONE),
        slots=tournament.slots.select_related("school_class"),
        plan=plan,
        rounds=[
            (
                each,
                game_of(tournament, each.number)[0],
                plan.for_round(each.number, each.school_class_id),
                warnings.get(each.pk, ()),
            )
            for each in shown
        ],
        finish=left and left[-1].due_to_end,
        untimed=sum(each.starts_at is None for each in left),
        minutes=sum({each.number: each.minutes for each in left}.values()),
        put_off=any(each.not_before and each.not_before > timezone.now() for each in left),
    )


def times_shown(rounds: Iterable[Round]) -> dict[str, ShownValue]:
    """The times that the page showed, so that two teachers postponing a round move it only once."""
    label = _("the time of %(round)s")
    return {
        f"round-{each.pk}": fact(
            label % {"round": each.title}, each.starts_at and each.starts_at.timestamp()
        )
        for each in rounds
    }


@require_http_methods(["GET", "POST"])
def calendar(request: HttpRequest, stretches_of: Stretches = _no_stretches) -> HttpResponse:
    staff = staff_of(request) if request.method == "GET" else coordinator_of(request)
    school = staff.school
    holiday = Holiday(school=school)
    form = HolidayForm(request.POST if "add" in request.POST else None, instance=holiday)
    if form.is_valid() and school.holidays.count() >= MOST_HOLIDAYS:
        form.add_error(None, _("A school has at most %(most)s holidays.") % {"most": MOST_HOLIDAYS})
    if request.method == "POST" and not form.errors:
        _change(request, school, form)
        return redirect(request.get_full_path())
    first = _month(request.GET.get("month", ""), school.today())
    # Django counts weekdays from Sunday, and Python from Monday.
    weeks = Calendar((get_format("FIRST_DAY_OF_WEEK") - 1) % 7).monthdatescalendar(
        first.year, first.month
    )
    start, end = (
        datetime.combine(day, time.min, school.zone) for day in (weeks[0][0], weeks[-1][-1])
    )
    holidays = list(school.holidays.all())
    days = _by_day(staff, start, end + timedelta(days=1))
    lessons = _lessons_by_day(staff, weeks[0][0], weeks[-1][-1])
    stretches = _stretches_by_day(stretches_of(school), weeks)
    feed = Feed.objects.filter(school=school).first()
    came_from = row_id(request.GET["class"]) if "class" in request.GET else None
    where = addresses_for(request)
    from_class = came_from and classes_of(staff).current().filter(pk=came_from).first()
    context = {
        "school_class": from_class,
        "opened_from": "plans" if from_class else "",
        "month": first,
        "earlier": first - timedelta(days=1),
        "later": first + timedelta(days=31),
        "today": school.today(),
        "weeks": [
            [
                (d, days[d], lessons[d], stretches[d], [h for h in holidays if h.covers(d)])
                for d in week
            ]
            for week in weeks
        ],
        "holidays": [each for each in holidays if each.last_day >= school.today()],
        "form": form,
        "where": where,
        "feed": feed and where.lasting + reverse("calendar-feed", args=[feed.link]),
    }
    return render(request, "tournaments/calendar.html", context)


def _by_day(staff: Staff, start: datetime, end: datetime) -> dict[date, list[object]]:
    """Rounds that share a slot are shown as one."""
    school = staff.school
    warnings, reachable = clashes(school), set(tournaments_of(staff))
    slots = defaultdict(list)
    for each in timed_rounds(school).filter(starts_at__range=(start, end)):
        assert each.starts_at is not None
        day = school.day_of(each.starts_at)
        slots[day, each.tournament, each.school_class_id, each.closes_at].append(each)
    days: dict[date, list[object]] = defaultdict(list)
    for (day, tournament, *_rest), rounds in slots.items():
        theirs = dict.fromkeys(text for each in rounds for text in warnings.get(each.pk, ()))
        days[day].append((rounds[0], len(rounds), tournament in reachable, list(theirs)))
    return days


def _lessons_by_day(staff: Staff, first: date, last: date) -> dict[date, list[object]]:
    """Only lessons that they teach or planned, or an administrator would see every class's."""
    theirs = Q(school_class__in=staff.teachings.values("school_class")) | Q(planned_by=staff)
    days: dict[date, list[object]] = defaultdict(list)
    for each in planned_in(classes_of(staff)).filter(theirs, day__range=(first, last)):
        days[each.day].append((each, plan_of(each)))
    return days


def _stretches_by_day(
    stretches: Iterable[Stretch], weeks: list[list[date]]
) -> dict[date, list[Stretch]]:
    shown = [e for e in stretches if e.first_day <= weeks[-1][-1] and e.last_day >= weeks[0][0]]
    days = (day for week in weeks for day in week)
    return {day: [e for e in shown if e.first_day <= day <= e.last_day] for day in days}


def _month(text: str, today: date) -> date:
    try:
        asked = date.fromisoformat(f"{text[:7]}-01")
    except ValueError:
        asked = today
    return (asked if 2000 <= asked.year < 2200 else today).replace(day=1)


def _change(request: HttpRequest, school: School, form: HolidayForm) -> None:
    if "link" in request.POST:
        Feed.objects.update_or_create(school=school, defaults={"link": new_token()})
        messages.success(request, _("The feed has a new address. Any older one no longer works."))
    if form.is_valid() and not school.holidays.filter(**form.cleaned_data).exists():
        form.save()
    for each in school.holidays.all():
        if str(each.pk) == request.POST.get("remove"):
            each.delete()
    replan_school(school)


@require_GET
def download(request: HttpRequest, stretches_of: Stretches = _no_stretches) -> HttpResponse:
    return _ics(staff_of(request).school, stretches_of)


@login_not_required
@require_GET
def feed(request: HttpRequest, link: str, stretches_of: Stretches = _no_stretches) -> HttpResponse:
    return _ics(get_object_or_404(Feed, link=link).school, stretches_of)


def _ics(school: School, stretches_of: Stretches) -> HttpResponse:
    with school.locale():
        lessons = planned_in(school.classes.all())
        text = calendar_file(school.name, timed_rounds(school), lessons, stretches_of(school))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
