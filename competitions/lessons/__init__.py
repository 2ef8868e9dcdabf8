"""A lesson: its code, its tablets and the children on them."""
