"""Races with posed hands, played by script."""

from itertools import permutations

from games.dice import Dice
from games.inputs import Handicap, Play, Spell, Sum, Work
from tests.games.playing import Playing

RACES = ("educator-bonus", "slap-match", "spelling-bonus", "slapspell")
SEVENS = Work("3", "times-7", tuple(f"{min(n, 7)} * {max(n, 7)}" for n in range(2, 13)), 6)
BONDS = Work("K", "bonds-10", ("1 + 9", "5 + 5", "2 + 8", "3 + 7", "4 + 6"), 1)
SHORT_WORDS = Work("K", "", ("at", "in", "cat", "dog", "sun", "pig"), 2)
SILENT_E = Work("4", "silent-e", ("cake", "ride", "stone", "flame", "escape"), 2)


def works_for(slug):
    return (SHORT_WORDS, SILENT_E) if "spell" in slug else (BONDS, SEVENS)


class Racing(Playing):
    """On a level field, unless told otherwise. Each seat is given as its handicap or its work."""

    def __init__(self, slug, *seats, **options):
        handicaps = [each if isinstance(each, Handicap) else Handicap(work=each) for each in seats]
        options = {"field": "level", "time_limit": 0, **options}
        super().__init__(slug, len(seats), handicaps=dict(enumerate(handicaps)), **options)
        self.next_target()

    def task(self, seat):
        return self.state.race.efforts[seat].task

    def found(self, seat):
        """The right moves that a hint or a bot would find."""
        return self.game.suggest(self.view(seat), self.state.rules, Dice("found"))

    def at(self, seat, move, ms):
        """Plays a move `ms` after the reveal, and returns the attempt."""
        return self.apply(Play(max(self.now, self.revealed + ms), seat, move))[0]

    def right(self, seat, ms):
        return self.at(seat, next(self.found(seat)), ms)

    def wrong(self, seat, ms):
        """The right cards backwards, or with one of them changed, so as to keep the rule."""
        view = self.view(seat)
        if view.alphabet:
            cards = view.cards("given", "hand")
            return self.at(seat, Spell(view.cue, tuple(card.id for card in cards)), ms)
        *_, sign = next(self.found(seat)).tokens
        for a, b in permutations(view.cards("hand"), 2):
            value = {"+": a.value + b.value, "*": a.value * b.value}[sign]
            if value != view.target.value and (sign == "+" or a.value == 7 != b.value):
                return self.at(seat, Sum(view.cue, (a.id, b.id, sign)), ms)
        raise AssertionError("every pair is right")

    def round_of(self, *times):
        """Each seat answers correctly after its time in ms, or passes for None. Returns the
        winners.
        """
        for seat in sorted(range(len(times)), key=lambda n: times[n] or 0):
            if times[seat] is None:
                self.press(seat, "pass")
            else:
                assert self.right(seat, times[seat]).correct
        assert self.view().phase == "result"
        winners = self.state.winners
        self.next_target()
        return winners
