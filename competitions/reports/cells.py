"""A cell of a spreadsheet."""

Cell = str | int | float | None

_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r\n")


def harmless(cell: Cell) -> Cell:
    """For CSV: text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
