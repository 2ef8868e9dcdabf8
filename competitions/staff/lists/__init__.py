"""Inviting staff from a pasted list or a spreadsheet."""
