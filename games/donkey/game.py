"""Donkey Oaty's rules: lay a tile, name words for it, and keep out of new rows and columns.

Each seat holds four tiles, drawn from the red bag and then the white. In turn, it lays one. The
tile's row and column must stay possible: there must be a way to fill their empty squares with
letters and blanks so that every run of two letters or more is a word. So "..er.ea.." could become
OVERSEAS, or HER and EACH.

A tile that starts a new row or column costs 0 on green, 1 on yellow, 2 on orange and 3 on red. A
pass costs 4. The game ends when every tile is laid or every seat passes, and fewest points wins.

Rulings:
- The sheet has no board, so ours is in `DonkeyRules.rings`. Words may run into the grey, but tiles
  may not.
- A tile must share an edge with another. Its cost is paid once, even if both its lines are new.
- A lone tile needs no word, but must leave its line possible. So must a named word.
- A tile that makes its line impossible goes back to the rack, and the seat tries again. If only the
  word was wrong, the tile stays for another word, or can be taken back.
- With challenges, a tile that nobody challenges stands, and challenging is free. One wrong word
  loses the challenge, and the seat must make a different move.
- The first naming of each word on the class's list takes `list_bonus` off the seat's points.
- A seat with no tiles sits out at no cost. A late seat starts level with the seat in last place.
- Skills cannot be chosen, since the board decides which words fit.
"""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace as changed

from games.cards import Face, card_by_id, numbered, refill
from games.copying import replace
from games.dice import Dice
from games.donkey.board import is_shocking, line_through, open_squares, run_through
from games.donkey.rules import DonkeyRules
from games.donkey.search import is_legal, placings, words_through
from games.donkey.state import Named, Pending, Table
from games.events import Event
from games.flow.attempts import attempted, locked_out
from games.flow.state import State, put
from games.game import Refused, Seating, Step
from games.inputs import MOST_LETTERS, Move, Name, Place, Play, Press
from games.mechanics.turns import TurnGame
from games.options import Variation, gettext_noop
from games.views import (
    Action,
    Button,
    Grid,
    Message,
    NameWord,
    Picture,
    PlaceTile,
    Timer,
    View,
    Viewer,
    Zone,
)
from games.words.game import WordGame
from games.words.index import ANY
from games.words.judges import check_typed, judge_word
from games.words.letters import bags_for
from games.words.lines import complete
from games.words.rules import presets_for

RACK = 4
PASS_PENALTY = 4
CHALLENGE_MS = 10_000
MOST_FAILURES = 3
"""Losing this many challenges in a turn is a pass, since each one restarts the clock."""

DonkeyState = State[Table, DonkeyRules]


class DonkeyOaty(TurnGame[Table, DonkeyRules], WordGame[DonkeyRules]):
    slug = "donkey-oaty"
    name = "Donkey Oaty"
    summary = gettext_noop(
        "Lay one tile a turn on a crossword. Its row and column must stay possible."
    )
    picture = "🐴"
    family = "donkey"
    grades = "23456"
    max_seats = 4
    rules = DonkeyRules
    presets = {
        grade: preset | {"turn_seconds": 120 if grade in "K12" else 90}
        for grade, preset in presets_for(DonkeyRules).items()
    }
    lowest_wins = True
    result_ms = 1500
    variations = (
        Variation(gettext_noop("Name your words"), {"bags": "both", "naming": "new-tile"}),
        Variation(gettext_noop("Beginners"), {"bags": "white", "naming": "every-word"}),
        Variation(gettext_noop("Challenges, as printed"), {"bags": "both", "naming": "challenge"}),
    )

    def set_up(self, rules: DonkeyRules, seating: Seating, dice: Dice) -> Table:
        red, white = (
            dice.shuffled(Face(0, letter=letter) for letter, n in bag.items() for _ in range(n))
            for bag in bags_for(rules.vocabulary.letters)
        )
        # Built now, so that no move waits for the whole dictionary's index.
        rules.words.fitting(ANY)
        size = len(rules.rings)
        table = Table(
            stock=numbered(white if rules.bags == "white" else red + white),
            white=len(white),
            rows=(ANY * size,) * size,
            first=dice.below(seating.count),
        )
        return _deal_in(table, seating.count)

    def seat_latecomers(self, state: DonkeyState) -> Table:
        return _deal_in(state.board, state.seats)

    def take_back(self, board: Table, dice: Dice) -> Table:
        red = max(0, len(board.stock) - board.white)
        bags = (*dice.shuffled(board.stock[:red]), *dice.shuffled(board.stock[red:]))
        return replace(board, stock=bags)

    def plays(self, state: DonkeyState, seat: int) -> bool:
        return bool(state.board.hands[seat])

    def start_turn(self, state: DonkeyState, dice: Dice) -> Table:
        return replace(state.board, failed=())

    def asked(self, state: DonkeyState) -> Action:
        return (state.board.pending and state.board.to_name(state.rules)) or PlaceTile()

    def move(self, state: DonkeyState, play: Play) -> Step[DonkeyState]:
        pending, move = state.board.pending, play.move
        if pending is None or not isinstance(move, Press):
            if pending and pending.agreed is not None:
                raise Refused("refused.not-your-turn")
            return super().move(state, play)
        if Button(move.button) not in self.actions(state, play.seat):
            raise Refused("refused.not-now")
        if move.button == "undo":
            return self._withdraw(state, play.at, None)
        if move.button == "agree":
            agreed = replace(pending, agreed=frozenset({play.seat, *(pending.agreed or ())}))
            return self.hurry(state.on_board(pending=agreed), play.at)
        state = state.on_board(pending=replace(pending, agreed=None))
        state = state.reveal(play.at, self.turn_ms(state, state.board.turn))
        news = Message("news.challenged", seats=(play.seat,))
        return self._examine(replace(state, news=news), play.at)

    def answer(self, state: DonkeyState, play: Play) -> Step[DonkeyState]:
        asked = self.asked(state)
        if isinstance(play.move, Place) and isinstance(asked, PlaceTile):
            return self._place(state, play.move, play.at)
        if isinstance(play.move, Name) and isinstance(asked, NameWord):
            return self._name(state, play, play.move.word, asked)
        raise Refused("refused.not-now")

    def _place(self, state: DonkeyState, move: Place, at: int) -> Step[DonkeyState]:
        table, rules = state.board, state.rules
        tile = card_by_id(table.hands[table.turn], move.card)
        square = next(
            (s for s in open_squares(table.rows, rules.rings) if s.id == move.square), None
        )
        if square is None:
            raise Refused("refused.not-beside")
        table = replace(table, pending=Pending(tile.id, tile.letter, square))
        for line, place in (line_through(table.showing, square, down) for down in (False, True)):
            run = run_through(line, place) or range(0)
            if is_shocking(line[run.start : run.stop], rules.words):
                raise Refused("refused.try-another")
        if (tile.letter, square.id) in table.failed:
            raise Refused("refused.try-another")
        state = replace(state, board=table)
        if rules.naming != "challenge" or not table.laid:
            return self._examine(state, at)
        waiting = Pending(tile.id, tile.letter, square, agreed=frozenset())
        state = replace(state, news=None).on_board(pending=waiting)
        return Step(state.reveal(at, state.stretched(CHALLENGE_MS)))

    def _examine(self, state: DonkeyState, at: int) -> Step[DonkeyState]:
        """Takes the tile back if a line with no word to name is impossible, or else plays on."""
        table = state.board
        assert table.pending is not None
        for down in (False, True):
            line, place = line_through(table.showing, table.pending.square, down)
            if not run_through(line, place) and complete(line, state.rules.words.fitting) is None:
                return self._withdraw(state, at, _impossible(down))
        return self._ask_on(state, at)

    def _ask_on(self, state: DonkeyState, at: int, *events: Event) -> Step[DonkeyState]:
        if state.board.to_name(state.rules):
            return Step(_next_step(state, at), events)
        return self._settle(state, at, *events)

    def _name(
        self, state: DonkeyState, play: Play, word: str, asked: NameWord
    ) -> Step[DonkeyState]:
        table, words, pending = state.board, state.rules.words, state.board.pending
        assert pending is not None
        check_typed(word, words.alphabet, 2, MOST_LETTERS)
        letters = asked.line[asked.start : asked.end]
        if letters not in word:
            raise Refused("refused.keep-together", word=letters)
        number = pending.square.column if asked.down else pending.square.row
        named = Named(asked.down, number, range(asked.start, asked.end), word)
        verdict = replace(judge_word(word, state.rules), target=letters)
        judged, attempt = attempted(state, play, verdict)
        # A word named earlier is offered on screen, so it counts as hinted.
        attempt = changed(attempt, cards=len(word), hinted=attempt.hinted or word in asked.earlier)
        if verdict.correct and any(table.readings(asked.down, words.fitting, named)):
            fitted = judged.on_board(pending=replace(pending, named=(*pending.named, named)))
            return self._ask_on(fitted, play.at, attempt)
        note = (
            Message("note.no-fit", {"word": word})
            if verdict.correct
            else judged.conduct[play.seat].note
        )
        assert note is not None
        if complete(asked.line, words.fitting) is None:
            return self._withdraw(state, play.at, _impossible(asked.down), attempt)
        if state.rules.naming == "challenge":
            return self._withdraw(state, play.at, note, attempt)
        return Step(locked_out(state, play.seat, play.at, note), (attempt,))

    def _withdraw(
        self, state: DonkeyState, at: int, note: Message | None, *events: Event
    ) -> Step[DonkeyState]:
        """The tile goes back to the rack, and the seat tries again."""
        table, seat = state.board, state.board.turn
        assert table.pending is not None
        state = _next_step(state.on_board(pending=None), at)
        if state.rules.naming == "challenge":
            failed = (*table.failed, (table.pending.letter, table.pending.square.id))
            news = Message("news.taken-back", seats=(seat,))
            state = replace(state, news=news).on_board(failed=failed)
            if len(failed) >= MOST_FAILURES:
                return self.pass_on(self.give_up(state, None).state, at, *events)
        return Step(locked_out(state, seat, at, note) if note else state, events)

    def _settle(self, state: DonkeyState, at: int, *events: Event) -> Step[DonkeyState]:
        table, rules = state.board, state.rules
        seat, pending = table.turn, table.pending
        assert pending is not None
        rack = table.hands[seat]
        tile = tuple(card for card in rack if card.id == pending.tile)
        bag = max(0, len(table.stock) - table.white) or len(table.stock)
        kept, dice = tuple(c for c in rack if c not in tile), Dice(state.seed, "draw", state.cue)
        stock = self.favouring(rules, table.stock[:bag], kept, 1, dice) + table.stock[bag:]
        rack, stock = refill(rack, tile, stock)
        words = [each.word for each in pending.named]
        fresh = set(words).intersection(rules.words.listed) - {each.word for each in table.named}
        cost = pending.square.cost - len(fresh) * rules.list_bonus
        state = state.on_board(
            rows=table.showing,
            hands=put(table.hands, seat, rack),
            penalties=put(table.penalties, seat, table.penalties[seat] + cost),
            stock=stock,
            laid=table.laid + tile,
            pending=None,
            newest=pending.square,
            named=table.named + pending.named,
            passes=0,
        )
        key = "news.tile-for" if words else "news.tile"
        news = Message(
            key,
            {"letter": pending.letter, "word": ", ".join(words), "count": pending.square.cost},
            (seat,),
        )
        return self.pass_on(replace(state, news=news), at, *events)

    def give_up(self, state: DonkeyState, play: Play | None) -> Step[DonkeyState]:
        table = state.board
        penalties = put(table.penalties, table.turn, table.penalties[table.turn] + PASS_PENALTY)
        news = Message("news.passed-for", {"count": PASS_PENALTY}, (table.turn,))
        state = state.on_board(penalties=penalties, pending=None, passes=table.passes + 1)
        return Step(replace(state, news=news))

    def expire(self, state: DonkeyState, at: int) -> Step[DonkeyState]:
        return self._settle(state, at) if _open_to_challenge(state) else super().expire(state, at)

    def hurry(self, state: DonkeyState, at: int) -> Step[DonkeyState]:
        if not _open_to_challenge(state):
            return super().hurry(state, at)
        return Step(state) if set(self.active(state)) - state.away else self._settle(state, at)

    def natural_end(self, state: DonkeyState) -> str | None:
        playing = sum(map(bool, state.board.hands))
        return "all-tiles" if not playing else "passed" if state.board.passes >= playing else None

    def scores(self, state: DonkeyState) -> Sequence[int]:
        return state.board.penalties

    def next_does(self, state: DonkeyState) -> str | None:
        return "" if _open_to_challenge(state) else super().next_does(state)

    def active(self, state: DonkeyState) -> Collection[int]:
        table = state.board
        if table.pending and table.pending.agreed is not None:
            return set(range(len(table.hands))) - table.pending.agreed - {table.turn}
        return super().active(state)

    def actions(self, state: DonkeyState, seat: int) -> tuple[Action, ...]:
        if _open_to_challenge(state):
            return (Button("challenge"), Button("agree")) if seat in self.active(state) else ()
        actions = super().actions(state, seat)
        return (actions[0], Button("undo")) if actions and state.board.pending else actions

    def status(self, state: DonkeyState, viewer: Viewer) -> Message:
        if not _open_to_challenge(state):
            return super().status(state, viewer)
        key = "status.challenge" if viewer.seat in self.active(state) else "status.any-challenge"
        return Message(key, seats=(state.board.turn,))

    def timer(self, state: DonkeyState, viewer: Viewer) -> Timer | None:
        shared = _open_to_challenge(state)
        return Timer(state.since, state.until) if shared else super().timer(state, viewer)

    def prompt(self, state: DonkeyState) -> Message:
        asked = self.asked(state)
        if isinstance(asked, NameWord):
            return Message("status.name-down" if asked.down else "status.name-across")
        return Message("status.place" if state.board.laid else "status.place-first")

    def zones(self, state: DonkeyState, seat: int | None) -> tuple[Zone, ...]:
        table = state.board
        red = len(table.stock) > table.white
        left = len(table.stock) - red * table.white
        bag = Zone("stock", face_down=left, caption="red" if red else "white")
        if seat is None:
            return (bag,)
        down = table.pending and table.pending.tile
        return (bag, Zone("hand", tuple(None if c.id == down else c for c in table.hands[seat])))

    def view(self, state: DonkeyState, viewer: Viewer) -> View:
        view, table, rings = super().view(state, viewer), state.board, state.rules.rings
        if state.phase == "ready":
            return changed(view, penalties=True)
        placing = any(isinstance(action, PlaceTile) for action in view.actions)
        squares = open_squares(table.rows, rings) if placing else ()
        newest = table.pending.square if table.pending else table.newest
        return changed(view, penalties=True, grid=Grid(rings, table.showing, squares, newest))

    def moves(self, action: Action, view: View, rules: DonkeyRules, dice: Dice) -> Iterator[Move]:
        assert view.grid is not None
        if isinstance(action, PlaceTile):
            for tile, square in placings(view.grid, view.cards("hand"), rules, dice):
                yield Place(view.cue, tile.id, square.id)
        elif isinstance(action, NameWord):
            for word in words_through(action.line, range(action.start, action.end), rules):
                yield Name(view.cue, word)
        elif not is_legal(view.grid, rules):
            yield Press(view.cue, "challenge")

    def how_to_play(self, rules: DonkeyRules) -> tuple[Picture, ...]:
        naming = "how.challenge-tile" if rules.naming == "challenge" else "how.name-word"
        return (
            Picture.of("how.lay-tile", "c [a]"),
            Picture.of(naming, "c a (k) (e)"),
            Picture.of("how.new-line", "🟩 🟨 🟧 🟥"),
            Picture.of("how.fewest-points", "📉 → 🏆"),
        )


def _open_to_challenge(state: DonkeyState) -> bool:
    pending = state.board.pending
    return state.phase == "play" and pending is not None and pending.agreed is not None


def _impossible(down: bool) -> Message:
    return Message("note.no-column" if down else "note.no-row")


def _next_step(state: DonkeyState, at: int) -> DonkeyState:
    """A new question within one turn, whose clock runs on."""
    state = state.for_seat(state.board.turn, hint=(), note=None, proposals=())
    return replace(state, cue=state.cue + 1, revealed=at)


def _deal_in(table: Table, seats: int) -> Table:
    """Deals a rack to each seat that has none. A late seat starts with the highest penalty."""
    while len(table.hands) < seats and len(table.stock) >= RACK:
        table = replace(
            table,
            hands=(*table.hands, table.stock[:RACK]),
            penalties=(*table.penalties, max(table.penalties, default=0)),
            stock=table.stock[RACK:],
        )
    return table
