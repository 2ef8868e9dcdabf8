"""What the letter games share: the dictionary, the deck, their options and their judges."""
