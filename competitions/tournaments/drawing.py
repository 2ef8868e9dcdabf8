"""The worker's part: draws that take a search. A round's `drawing` status is the job's record."""

import multiprocessing

from django.db import transaction

from competitions.formats.draws import draw, draw_for_parent
from competitions.formats.event import Event, Table
from competitions.formats.format import Progress
from competitions.tournaments.models import Round
from competitions.tournaments.record import lock
from competitions.tournaments.rounds import event_for, store_draw

SMALL_FIELD = 40
"""A larger one is drawn in another process, where it cannot slow the games being played."""


def finish_draw(round_id: int) -> None:
    """Safe to run twice, or again after a crash: only the first to finish stores its draw."""
    drawing = Round.objects.filter(pk=round_id, status=Round.Status.DRAWING)
    if (planned := drawing.first()) is None:
        return
    event, here = event_for(planned), frozenset(planned.here)

    def progress(share: float) -> None:
        drawing.update(progress=int(100 * share))

    search = draw if len(here) <= SMALL_FIELD else _draw_elsewhere
    tables = search(event, planned.number, here, progress)
    with transaction.atomic():
        lock(planned.tournament)
        if planned := drawing.first():
            store_draw(planned, event.active, tables)


def _draw_elsewhere(
    event: Event, number: int, here: frozenset[int], progress: Progress
) -> list[Table]:
    # Forking would copy the server's threads in whatever state they were.
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=draw_for_parent, args=(event, number, here, sender.send))
    child.daemon = True
    with receiver:
        with sender:
            child.start()
        while isinstance(message := receiver.recv(), float):
            progress(message)
    child.join()
    return list(message)
