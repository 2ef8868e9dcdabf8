"""The rules of the card games. Pure Python: no Django, no clock and no I/O."""
