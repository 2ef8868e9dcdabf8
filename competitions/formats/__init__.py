"""Draws for tournaments. Pure: entrants are numbers, and nothing here knows of Django."""
