"""What the 1-2-3 OY! games share: the deck, sums, the solver and their options."""
