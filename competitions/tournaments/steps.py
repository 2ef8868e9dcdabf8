"""Where a tournament stands, and so what its staff can do next."""

from dataclasses import dataclass, field, replace

from competitions.formats.draws import format_of
from competitions.roster.models import Staff
from competitions.tournaments.access import may_lead
from competitions.tournaments.check_in import register_of
from competitions.tournaments.lobby_queue import LobbyQueue
from competitions.tournaments.models import Fixture, Lobby, Round, Tournament
from competitions.tournaments.names import Named
from competitions.tournaments.programme import waiting_for
from competitions.tournaments.record import drawn_fixtures, game_of
from competitions.tournaments.rounds import can_undraw, current_rounds
from competitions.tournaments.showing import Card, Showing
from competitions.tournaments.tablets import Need, need_of, tablets_for
from games.game import AnyGame

MOST_CARDS = 60


@dataclass(frozen=True)
class Step:
    round: Round
    game: AnyGame
    rounds: int
    here: int
    expected: int
    missing: list[Named]
    complete: bool
    cards: list[Card]
    """The round's tables, and any unfinished ones from earlier rounds."""
    may_lead: bool = True
    """Whether its lobby is open to the reader."""
    need: Need = field(default_factory=Need)
    """The tablets needed for the children who are expected."""
    houses: list[tuple[Named, int, int, int]] = field(default_factory=list)
    """Each house, with its children checked in, its children expected and its tablets needed."""

    @property
    def nearly_all(self) -> bool:
        return self.here > 3 * len(self.missing)

    @property
    def untouched(self) -> bool:
        """Whether its draw can still be taken back."""
        return not self.round.lobby and can_undraw(self.round)

    @property
    def unfinished(self) -> int:
        return sum(each.fixture.status in Fixture.UNFINISHED for each in self.cards)

    @property
    def first_cards(self) -> list[Card]:
        """At most MOST_CARDS, since the page keeps refreshing. Tables that are held up come
        first."""
        if len(self.cards) <= MOST_CARDS:
            return self.cards
        going = Fixture.Status.PLAYING
        order: dict[str, int] = {each: int(each == going) for each in Fixture.UNFINISHED}
        return sorted(self.cards, key=lambda each: order.get(each.fixture.status, 2))[:MOST_CARDS]


def steps_of(
    showing: Showing,
    lobby: Lobby | None = None,
    rounds: list[Round] | None = None,
    reader: Staff | None = None,
) -> list[Step]:
    """A step for each current round, or with `lobby` only for that lobby's round."""
    tournament, steps = showing.tournament, []
    for each in current_rounds(tournament) if rounds is None else rounds:
        if lobby and each.school_class_id not in (None, lobby.school_class_id):
            continue
        ours = drawn_fixtures(tournament).filter(round__school_class=each.school_class_id)
        cards = showing.cards(ours.filter(round=each) | ours.filter(status__in=Fixture.UNFINISHED))
        if each.lobby:
            queue = LobbyQueue(each.lobby).queue()
            notes = {one.fixture.pk: waiting_for(one, showing.names) for one in queue}
            cards = [replace(card, note=notes.get(card.fixture.pk, "")) for card in cards]
        register = register_of(each)
        missing = [showing.names[entrant] for entrant in register.expected - register.here]
        heads = register.heads.items() if tournament.kind == Tournament.Kind.HOUSES else ()
        houses = [(showing.names[pk], came, due, tablets_for(due)) for pk, (came, due) in heads]
        sizes = [due for _came, due in register.heads.values()]
        step = Step(
            round=each,
            game=game_of(tournament, each.number)[0],
            rounds=format_of(showing.event).rounds(showing.event),
            here=len(register.here),
            expected=len(register.expected),
            missing=sorted(missing, key=lambda who: who.label.casefold()),
            complete=register.complete,
            cards=cards,
            may_lead=reader is None or may_lead(reader, each),
            need=need_of(tournament.kind, tournament.format, sizes),
            houses=sorted(houses, key=lambda house: house[0].name.casefold()),
        )
        steps.append(step)
    return steps
