"""Both Bonuses: the whole class in one match, rotating along rows of desks."""
