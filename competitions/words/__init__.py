"""A class's spelling lists and its allowed and blocked words, and a school's languages."""
