"""A made-up school to try things in."""
