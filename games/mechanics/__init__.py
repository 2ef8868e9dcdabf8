"""Ways of playing that several games share, whether their cards have numbers or letters.

`turns.py` is the base for games with turns, which `hands.py`, `line.py` and `shedding.py` extend.
`flips.py`, `flash.py` and `panic.py` have no turns. Each file starts with its rules.
"""
