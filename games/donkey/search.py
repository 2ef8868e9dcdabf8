"""Tiles that can be laid and words that can be named, using only words that the grade knows."""

from collections.abc import Iterator, Sequence
from functools import cache

from games.dice import Dice
from games.donkey.board import line_through, run_through, with_tile
from games.donkey.rules import DonkeyRules
from games.views import Card, Grid, Square
from games.words.lines import complete, room_around, spans, written_in


def words_through(line: str, run: range, rules: DonkeyRules) -> Iterator[str]:
    """Known words that fit through the run. With `every-word`, the line's others must be known."""
    words = rules.words
    others = words.fitting_known if rules.naming == "every-word" else words.fitting
    letters = line[run.start : run.stop]
    if not words.known.has_part(letters):
        return
    for listed in words.listed:
        typable = letters in listed and not listed.strip(words.alphabet)
        if typable and any(written_in(line, run, listed, others)):
            yield listed
    for span in spans(line, run):
        word = words.fitting_known(line[span.start : span.stop])
        if word and room_around(line, span, others):
            yield word


def placings(
    grid: Grid, rack: Sequence[Card], rules: DonkeyRules, dice: Dice
) -> Iterator[tuple[Card, Square]]:
    """Each tile and square that can be played, the cheapest first."""
    words = rules.words
    rest = words.fitting_known if rules.naming == "every-word" else words.fitting

    def promising(line: str, place: int) -> bool:
        run = run_through(line, place)
        letters = line[run.start : run.stop] if run else ""
        decent = not any(words.shocks(letters)) or words.accepts(letters)
        return decent and words.known.has_part(letters)

    @cache
    def possible(line: str, place: int) -> bool:
        run = run_through(line, place)
        return any(words_through(line, run, rules)) if run else complete(line, rest) is not None

    tiles = list({card.letter: card for card in dice.shuffled(rack)}.values())
    for square in sorted(dice.shuffled(grid.open), key=lambda each: each.cost):
        for card in tiles:
            rows = with_tile(grid.rows, square, card.letter)
            lines = [line_through(rows, square, down) for down in (False, True)]
            if all(promising(*each) for each in lines) and all(possible(*each) for each in lines):
                yield card, square


def words_for(
    grid: Grid, tile: Card, square: Square, rules: DonkeyRules
) -> Iterator[tuple[str, str, str]]:
    """The letters before the tile, the letters after it, and a word that contains them all."""
    rows = with_tile(grid.rows, square, tile.letter)
    lines = [line_through(rows, square, down) for down in (False, True)]
    line, place = next((each for each in lines if run_through(*each)), lines[0])
    run = run_through(line, place) or range(place, place + 1)
    for word in words_through(line, run, rules):
        if len(word) > 1:
            yield line[run.start : place], line[place + 1 : run.stop], word


def is_legal(grid: Grid, rules: DonkeyRules) -> bool:
    """Whether the newest tile's row and column can both be completed."""
    assert grid.newest is not None
    lines = (line_through(grid.rows, grid.newest, down)[0] for down in (False, True))
    return all(complete(line, rules.words.fitting) is not None for line in lines)
