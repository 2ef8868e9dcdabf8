"""Donkey Oaty: one tile a turn on a crossword board, where every line must stay possible."""
