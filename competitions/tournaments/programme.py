"""What a lobby's screens are told of the tournament, beside their games."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.tournaments.check_in import qualified
from competitions.tournaments.credits import players_of
from competitions.tournaments.lobby_queue import LobbyQueue, Queued
from competitions.tournaments.models import Lobby, Placing, Round, Tournament
from competitions.tournaments.names import Named, names_of
from competitions.tournaments.record import lobby_of
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.running import tend_lobby
from competitions.tournaments.showing import Showing
from games.flow.game import PODIUM

MOST_WINNERS = 6


@dataclass(frozen=True)
class Programme:
    round: str
    note: str
    """The message for the whole room."""
    notes: dict[int, str]
    """The message for each pupil's tablet, by pupil id."""
    champions: list[dict[str, object]]
    runners_up: list[dict[str, object]] = field(default_factory=list)
    """Second and third place, except any in the bottom half."""
    houses: dict[int, dict[str, str]] = field(default_factory=dict)
    """By pupil, the badge of the house that they play for."""


def keep_in_step(lesson: Lesson) -> Programme:
    """Does whatever is due in the lobby, and then reads it."""
    tend_lobby(lesson, None)
    return programme_of(lesson)


def programme_of(lesson: Lesson, by_picture: bool = False) -> Programme:
    """Read-only. With `by_picture`, children go by their pictures' names."""
    lobby = lobby_of(lesson)
    current = round_in(lobby)
    note, floor = room_note(lobby, current), LobbyQueue(lobby)
    if not (current and current.status == Round.Status.PLAYING):
        note = _latest_winners(lobby) + note
    notes = dict.fromkeys(floor.line_up_ids, note)
    if current and current.lobby == lobby and current.status == Round.Status.PLAYING:
        notes |= _resting(current, notes)
    elif lobby.school_class_id and not (current and current.school_class_id):
        through = _("🏁 You are through! Your teacher will say where to go.")
        notes |= dict.fromkeys(notes.keys() & qualified(lobby.tournament), through)
    if queue := floor.queue():
        awaited = [e for each in queue for e in (*each.missing, *each.sharing, *each.offline)]
        names = names_of(lobby.tournament, awaited) if awaited else {}
        for queued in reversed(queue):
            entrants = (each.entrant_id for each in queued.tablets)
            notes |= dict.fromkeys(entrants, waiting_for(queued, names, by_picture))
    over = lesson.standings and lobby.tournament.status == Tournament.Status.FINISHED
    showing = Showing(lobby.tournament) if over else None
    champions = showing.champions if showing else []
    badges = [_badge(each, by_picture) for each in champions]
    runners_up = [
        _badge(each, by_picture) | {"place": place}
        for place, each in (_runners_up(showing) if showing and champions else ())
    ]
    by_pupil = {pupil: notes[pk] for pupil, pk in floor.line_up_ids.entrant_of.items()}
    if champions:
        players, won = players_of(lobby.tournament), _("🏆 You have won the tournament!")
        by_pupil |= {pupil.pk: won for each in champions for pupil in players[each.entrant.pk]}
    if lobby.tournament.kind != Tournament.Kind.PUPILS:
        mixed = _("Two sides are on this tablet. Each needs its own, or only one can play.")
        by_pupil |= dict.fromkeys(floor.on_mixed_tablets(), mixed)
    playing = lobby.rounds.filter(status__in=Round.DRAWN).last() or current
    title = playing.title if playing else ""
    return Programme(title, note, by_pupil, badges, runners_up, _houses(floor))


def _houses(floor: LobbyQueue) -> dict[int, dict[str, str]]:
    if floor.tournament.kind != Tournament.Kind.HOUSES:
        return {}
    badges = {
        each.pk: {"name": each.name, "emoji": each.emoji, "colour": each.colour}
        for each in floor.tournament.entrants.all()
    }
    return {pupil: badges[pk] for pupil, pk in floor.line_up_ids.entrant_of.items()}


def _badge(named: Named, by_picture: bool) -> dict[str, object]:
    return {
        "name": named.on_screen(by_picture),
        "emoji": named.emoji,
        "colour": named.colour,
        "pupils": [each.pk for each in named.pupils],
    }


def _runners_up(showing: Showing) -> list[tuple[int, Named]]:
    places = [each.place for each in showing.standings]
    lowest = min(PODIUM, len(places) // 2, max(places) - 1)
    return [
        (each.place, showing.names[each.entrant])
        for each in showing.standings
        if 1 < each.place <= lowest and each.entrant in showing.event.first_games
    ]


def _resting(playing: Round, entrants: Collection[int]) -> dict[int, str]:
    counted = Placing.objects.filter(fixture__round=playing).exclude(fixture__status="forfeit")
    seated = set(counted.values_list("entrant", flat=True))
    here = set(playing.here)
    late, rest = _("You play in the next round."), _("You have a rest this round.")
    return {e: rest if e in here else late for e in entrants if e not in seated}


def _latest_winners(lobby: Lobby) -> str:
    """Announces the last round's winning classes or houses, which no single table shows."""
    last = lobby.rounds.filter(status=Round.Status.DONE).last()
    if not (last and lobby.tournament.has_crowds and lobby.lesson.standings):
        return ""
    firsts = Placing.objects.filter(fixture__round=last, fixture__status="played", place=1)
    names = ", ".join(firsts.values_list("entrant__name", flat=True)[:MOST_WINNERS])
    return names and _("%(round)s went to %(names)s.") % {"round": last.title, "names": names} + " "


def round_in(lobby: Lobby) -> Round | None:
    """The next round for this lobby's children, whichever lobby it is played in."""
    rounds = current_rounds(lobby.tournament)
    return next((e for e in rounds if e.school_class_id in (lobby.school_class_id, None)), None)


def room_note(lobby: Lobby, current: Round | None) -> str:
    if current is None:
        over = lobby.tournament.status == Tournament.Status.FINISHED
        return _("The tournament is over. Well played!") if over else _("That is all for today.")
    name = {"round": current.title}
    if current.lobby != lobby and current.starts_at:
        at = current.starts_at.astimezone(lobby.tournament.school.zone)
        formats = {"weekday": "l", "day": "MONTH_DAY_FORMAT", "time": "TIME_FORMAT"}
        when = {part: date_format(at, each) for part, each in formats.items()}
        return _("%(round)s is at %(time)s on %(weekday)s, %(day)s.") % (name | when)
    if current.lobby != lobby:
        return _("That is all for today.")
    if current.status == Round.Status.PLAYING:
        return _("Waiting for the other tables.")
    return _("%(round)s starts soon.") % name


def waiting_for(queued: Queued, names: dict[int, Named], by_picture: bool = False) -> str:
    fixture = queued.fixture
    if fixture.round.status == Round.Status.DONE:
        # It will be played at whichever table is free.
        number = fixture.round.number
        sharing = _("The game put off from round %(number)s: %(who)s needs another tablet.")
        missing = _("The game put off from round %(number)s is waiting for %(who)s.")
        offline = _("The game put off from round %(number)s is waiting for %(who)s to reconnect.")
        busy = _("The game put off from round %(number)s starts when its tablets are free.")
    else:
        number = fixture.table
        sharing = _("Table %(number)s: %(who)s needs another tablet.")
        missing = _("Table %(number)s is waiting for %(who)s.")
        offline = _("Table %(number)s is waiting for %(who)s to reconnect.")
        busy = _("Table %(number)s starts when its tablets are free.")
    causes = ((queued.sharing, sharing), (queued.missing, missing), (queued.offline, offline))
    for entrants, text in causes:
        if entrants:
            who = ", ".join(names[each].on_screen(by_picture) for each in entrants)
            return text % {"number": number, "who": who}
    return busy % {"number": number}
