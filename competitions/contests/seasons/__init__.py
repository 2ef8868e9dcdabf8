"""Seasons, which add contests and tournaments into one champion house or class."""
