"""No page makes more queries as the school grows, and reading a page writes nothing."""

from django.db import connection

from tests.support.cup import Cup
from tests.support.record import attempt, record
from tests.support.school import make_school, make_staff, pair_ids
from tests.support.visitors import Visitor
from tests.support.whole_school import Tour, add_classes, add_tournament

WRITERS = {
    # The audit log says who has seen these.
    "/classes/<class>/cards/",
    "/classes/<class>/<table>.csv",
    "/school/pupils/<pupil>/copy/",
    # Levels are stored by the first page that reads them after new answers.
    "/classes/<class>/next/",
    # A child joins a lesson by showing their card.
    "/card/<card>/",
    # These find out whether the database can be written to.
    "/healthz",
    "/readyz",
}


def queries_by_page(size):
    """Each page's queries, with the classes, pupils, lessons, tournaments and rounds scaled by
    `size`.
    """
    head = make_staff(make_school(f"School {size}"), "administrator")
    classes = add_classes(head.school, [4 + 2 * size] * (2 + 3 * size))
    for ours in classes[:size] * size:
        record(ours, pair_ids(ours)[:2], (1, 2), [attempt(0)])
    league = add_tournament(head, classes[:size], "pairs", "round-robin", "in a lobby", size)
    heats = add_tournament(head, classes, "pairs", "heats", "in a lobby", 0)
    cup = add_tournament(head, classes[:size], "pupils", "knockout", "finished")
    for ours in classes[:size]:
        add_tournament(head, [ours], "teams", "heats", "planned")
    tour, found = Tour(head, classes[0], league), {}
    friendly = Cup(head, classes[:size], format="mixer", round_count=2)
    guests = [Visitor(friendly, f"Visitors {number}") for number in range(size)]
    for first in range(0, 4 * size, 2):
        guests[0].enter(first, first + 1)
    for _round in range(2):
        friendly.on_paper()
    # A season reads each finished tournament once, so it counts the same two in either school.
    counted = {f"tournament-{each.series}": True for each in (cup, friendly.row)}
    head.school.seasons.update(chosen=counted)
    visiting = [
        (f"/guest/<token>/{each}", guests[0].client, guests[0].path + each)
        for each in ("", "who-is-who/", "certificates/")
    ]
    visiting.append(("with visitors", friendly.client, f"{friendly.url}visitors/"))

    def note(execute, sql, *rest):
        asked.append(sql)
        return execute(sql, *rest)

    for visits in (
        tour.everywhere(roles=["administrator"]),
        tour.of_tournament(heats, "heats"),
        tour.of_tournament(cup, "finished"),
        visiting,
        tour.into_the_new_year(),
    ):
        for name, client, path in visits:
            asked = found[name] = []
            with connection.execute_wrapper(note):
                client.get(path)
    return found


def test_no_page_asks_more_of_a_larger_school_and_few_write(db, monkeypatch):
    # With no worker, a page that shows contests counts them itself.
    monkeypatch.setattr("competitions.contests.running.has_pulse", lambda: True)
    make_school("So that neither is the server’s only one")
    small, large = queries_by_page(1), queries_by_page(3)
    assert small.keys() == large.keys()
    counts = {name: (len(small[name]), len(large[name])) for name in small}
    assert {name: (few, many) for name, (few, many) in counts.items() if many > few} == {}
    # On PostgreSQL, a union begins with a bracket.
    reads = ("SELECT", "(SELECT")
    writes = (name for name, asked in large.items() if not all(s.startswith(reads) for s in asked))
    assert {name.split(",")[0] for name in writes} == WRITERS
