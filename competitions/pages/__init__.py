"""Screens that span subjects."""
