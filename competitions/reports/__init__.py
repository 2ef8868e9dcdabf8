"""Leaderboards, progress and exports, read from the record."""
