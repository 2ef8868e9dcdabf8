"""Results out: tidy tables, and gradebooks for other systems."""
