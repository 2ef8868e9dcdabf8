"""Times large draws, seating a whole school, and a large school's boards.

    uv run python -m tests.benchmarks.tournaments [boards] [draws] [seating]

- draws: from pressing the button to the stored tables, with six entrants absent. The figure is the
  slowest of up to seven rounds.
- boards: 1,000 pupils have about 100,000 results, each shared by a pair. A time is the median of
  seven requests through Django's test client.
- seating: the processor time, queries and longest transaction of each step of one lobby's round.
"""

import random
import sys
import time
from contextlib import contextmanager
from datetime import timedelta

from tests.benchmarks.school import page_ms, seconds, set_up

RESULTS = 100_000
WEEKS = 40


def draws(head, classes):
    from competitions.formats.draws import format_of
    from competitions.tasks import run_tournaments
    from competitions.tournaments.models import Fixture, Placing
    from competitions.tournaments.record import event_of
    from competitions.tournaments.running import advance
    from tests.support.cup import Cup

    dice = random.Random(1)
    formats = ("swiss", "mixer", "round-robin", "knockout", "groups")
    for name, some in [("swiss", classes[:8]), *((each, classes) for each in formats)]:
        cup, times = Cup(head, some, kind="pupils", format=name, round_count=7), []
        for _ in range(min(7, format_of(event_of(cup.row)).rounds(event_of(cup.row)))):
            path = f"{cup.url}rounds/{cup.round.pk}/"
            absent = dice.sample(list(cup.seeds.values()), 6)
            cup.round.absent.set(absent)
            times.append(seconds(lambda c=cup, p=path: c.client.post(p, {"do": "draw"})))
            times[-1] += seconds(run_tournaments)
            placings = list(Placing.objects.filter(fixture__status="waiting", away=""))
            for each in placings:
                each.place = dice.randint(1, 3)
            Placing.objects.bulk_update(placings, ["place"])
            Fixture.objects.filter(status="waiting").update(status="played")
            advance(cup.row)
        page = page_ms(cup.client, cup.url + "standings/", 3)
        print(
            f"{name}, {len(cup.seeds)} entrants, {len(times)} rounds: "
            f"slowest draw {max(times):.2f} s; standings page {page:.0f} ms"
        )
    cup = Cup(head, classes, kind="pupils", format="heats", game_0="educator-bonus")
    print(f"heats, 1000 entrants: one class's draw {seconds(lambda: cup.do('draw')):.2f} s")


@contextmanager
def measured(name):
    """Prints the processor time of some work, its queries, and its longest write transaction."""
    from django.db import connection

    queries, turns = 0, []

    def watch(execute, statement, *rest):
        nonlocal queries
        queries += 1
        if connection.in_atomic_block and not (turns and turns[-1] < 0):
            turns.append(-time.process_time())
        return execute(statement, *rest)

    def commit(really=connection.commit):
        really()
        turns[-1] += time.process_time()

    connection.commit, started = commit, time.process_time()
    with connection.execute_wrapper(watch):
        yield
    del connection.commit
    print(
        f"  {name}: {1000 * (time.process_time() - started):.0f} ms, {queries} queries, "
        f"{len(turns)} transactions, the longest {1000 * max(turns, default=0):.0f} ms"
    )


def seating(head, classes):
    """One round in one lobby, two children to a tablet. Times are this process's processor time."""
    from competitions.roster.models import Pupil

    houses = [head.school.houses.create(name=name, mascot="owl", colour="red") for name in "ABCD"]
    for place, each in enumerate(classes):
        Pupil.objects.filter(enrolments__school_class=each).update(house=houses[place % 4])
    one_round(head, classes[:13], kind="pairs", format="swiss")
    one_round(head, classes, kind="pairs", format="swiss")
    one_round(head, classes, kind="pupils", format="groups")
    one_round(head, classes, kind="houses", format="knockout")


def one_round(head, classes, **options):
    from django.db import transaction

    from competitions.lessons.joining import planned_partners
    from competitions.matches.log import LogContext, append
    from competitions.matches.starting import being_played, end_lesson
    from competitions.tasks import run_tournaments
    from competitions.tournaments.programme import programme_of
    from competitions.tournaments.running import tend_lobby
    from games.game import Outcome
    from tests.support.cup import Cup
    from tests.support.school import fill_tablets

    def look(when):
        with measured(f"tending, {when}"):
            tend_lobby(lesson, ())
        with measured(f"the programme, {when}"):
            programme_of(lesson)

    cup = Cup(head, classes, **options)
    path = f"{cup.url}rounds/{cup.round.pk}/"
    cup.client.post(path, {"do": "hold"})
    print(f"{25 * len(classes)} pupils as {options['kind']}, {options['format']}")
    with measured("Open"):
        cup.client.post(path, {"do": "open"})
    lesson = cup.round.lobby.lesson
    pupils = [pupil for each in planned_partners(lesson) for pupil in each]
    pairs = [pupils[first : first + 2] for first in range(0, len(pupils), 2)]
    *early, last = pairs if options["kind"] == "pupils" else planned_partners(lesson)
    fill_tablets(lesson, early)
    cup.client.post(path, {"do": "release"})
    look("in check-in")
    fill_tablets(lesson, [last])
    with measured("Start, with the draw and the seating"):
        cup.client.post(path, {"do": "start"})
        run_tournaments()
    matches = list(being_played(lesson))
    look(f"with {len(matches)} tables playing")
    for some, when in ((matches[1:], "all but one"), (matches[:1], "the last")):
        with transaction.atomic():
            for match in some:
                places = tuple(range(1, match.seats.count() + 1))
                append(LogContext.of(match), [], Outcome(places, places[::-1], "stock"))
        with measured(f"collecting {when}"):
            tend_lobby(lesson, ())
        look("after that")
    end_lesson(lesson)


def boards(head, classes):
    """Each result belongs to a pair, so the boards add up two rows for it."""
    from django.test import Client

    from competitions.matches.models import Credit, Match, Result, Seat
    from competitions.matches.results import week_of
    from competitions.reports.models import Display
    from competitions.roster.grouping import todays_pairs

    school, dice = head.school, random.Random(1)
    houses = [school.houses.create(name=str(n), mascot="owl", colour="red") for n in range(4)]
    pairs = [(each, pair) for each in classes for pair in todays_pairs(each)]
    games = -(-RESULTS // len(pairs))
    for game in range(games):
        day = school.today() - timedelta(weeks=(games - 1 - game) * WEEKS // games)
        match = Match.objects.create(table=1, rules_version=1, options={}, seating={})
        seats = Seat.objects.bulk_create(Seat(match=match, index=n) for n in range(len(pairs)))
        results = Result.objects.bulk_create(
            Result(seat=each, place=1, out_of=4, score=0, points=dice.choice((10, 40, 70, 100)))
            for each in seats
        )
        Credit.objects.bulk_create(
            Credit(
                result=result,
                school=school,
                pupil=pupil,
                school_class=ours,
                house=houses[pupil.pk % 4],
                team=pair.team if pupil == pair.pupils[0] and dice.random() < 0.25 else None,
                day=day,
                week=week_of(day),
                points=result.points,
                capped=result.points,
                wins=result.points == 100,
                answers=10,
                right=dice.randint(5, 10),
            )
            for result, (ours, pair) in zip(results, pairs, strict=True)
            for pupil in pair.pupils
        )
    school.terms.update(first_day=school.today() - timedelta(weeks=WEEKS))
    Display.objects.create(school=school, link="hall", covers="term")
    client = Client()
    client.force_login(head)
    print(f"{Result.objects.count()} results, {Credit.objects.count()} pupils' shares of them")
    for name, path in {
        "school boards, all time": "/boards/?period=all",
        "school boards, the year": "/boards/",
        "school boards, a week": f"/boards/?period=week-{week_of(school.today())}",
        "hall display, the year": "/hall/hall/",
        "a class's boards, the year": f"/classes/{classes[0].pk}/leaderboard/",
    }.items():
        print(f"{name}: {page_ms(client, path):.0f} ms")


def main():
    set_up()
    from tests.support.school import make_class, make_school, make_staff

    head = make_staff(make_school(), "administrator")
    classes = [make_class(head, 25, f"Class {n}") for n in range(40)]
    for part in (boards, draws, seating):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(head, classes)


if __name__ == "__main__":
    main()
