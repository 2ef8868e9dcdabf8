"""A class's shared goal: a number of stars to earn together, in lessons and practice."""
