"""What a lobby's screens are told of the tournament, beside their games."""

from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.tournaments.models import Fixture, Lobby, Placing, Round, Tournament
from competitions.tournaments.names import Named, names_of
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.running import advance
from competitions.tournaments.seating import Floor, Queued, seat_latecomers
from competitions.tournaments.showing import Showing


@dataclass(frozen=True)
class Programme:
    round: str
    note: str
    """For the whole room."""
    notes: dict[int, str]
    """By pupil."""
    champions: list[dict[str, str]]


def keep_in_step(lesson: Lesson) -> Programme:
    """Call inside a transaction, whenever anything in the lobby has changed."""
    lobby = Lobby.objects.select_related("tournament__school", "lesson").get(lesson=lesson)
    advance(lobby.tournament)
    current = round_in(lobby)
    note, floor = room_note(lobby, current), Floor(lobby)
    seat_latecomers(floor)
    notes = dict.fromkeys(floor.line_ups, note)
    if current and current.lobby == lobby and current.status == Round.Status.PLAYING:
        placings = Placing.objects.filter(fixture__round=current).exclude(fixture__part="friendly")
        seated = dict(placings.values_list("entrant", "fixture__status"))
        for entrant in notes:
            if entrant not in current.here:
                notes[entrant] = _("You play in the next round.")
            elif seated.get(entrant, Fixture.Status.FORFEIT) == Fixture.Status.FORFEIT:
                notes[entrant] = _("You have a rest this round.")
    if queue := floor.queue():
        names = names_of(lobby.tournament)
        for queued in reversed(queue):
            notes |= {each.entrant_id: waiting_for(queued, names) for each in queued.tablets}
    over = lesson.standings and lobby.tournament.status == Tournament.Status.FINISHED
    champions = Showing(lobby.tournament).champions if over else []
    notes |= {each.entrant.pk: _("🏆 You have won the tournament!") for each in champions}
    badges = [{"name": e.name, "emoji": e.emoji, "colour": e.colour} for e in champions]
    by_pupil = {e.pupil_id: notes[pk] for pk, theirs in floor.line_ups.items() for e in theirs}
    playing = lobby.rounds.filter(status__in=Round.DRAWN).last() or current
    return Programme(playing.title if playing else "", note, by_pupil, badges)


def round_in(lobby: Lobby) -> Round | None:
    """The round that its children play next, there or elsewhere."""
    rounds = current_rounds(lobby.tournament)
    return next((e for e in rounds if e.school_class_id in (lobby.school_class_id, None)), None)


def room_note(lobby: Lobby, current: Round | None) -> str:
    if current is None:
        over = lobby.tournament.status == Tournament.Status.FINISHED
        return _("The tournament is over. Well played!") if over else _("That is all for today.")
    name = {"round": current.title}
    if current.lobby != lobby and current.starts_at:
        when = date_format(current.starts_at.astimezone(lobby.tournament.school.zone), "l j F, H:i")
        return _("%(round)s is on %(when)s.") % (name | {"when": when})
    if current.lobby != lobby:
        return _("That is all for today.")
    if current.status == Round.Status.PLAYING:
        return _("Some tables are still playing.")
    return _("%(round)s starts soon.") % name


def waiting_for(queued: Queued, names: dict[int, Named]) -> str:
    def listed(entrants: list[int]) -> dict[str, object]:
        return {"table": queued.fixture.table, "who": ", ".join(names[e].name for e in entrants)}

    if queued.sharing:
        return _("Table %(table)s: %(who)s needs another tablet.") % listed(queued.sharing)
    if queued.missing:
        return _("Table %(table)s is waiting for %(who)s.") % listed(queued.missing)
    return _("Table %(table)s starts when its tablets are free.") % listed([])
