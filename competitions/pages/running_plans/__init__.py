"""Running a plan in a live lesson."""
