"""The pages that only a laptop has."""
