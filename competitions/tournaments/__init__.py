"""Tournaments: who is in them, their rounds and tables, and when those are played."""
