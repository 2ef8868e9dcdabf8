"""The pages of a contest between schools."""
