"""Contests over some days between teams, classes, houses or schools, and their seasons."""
