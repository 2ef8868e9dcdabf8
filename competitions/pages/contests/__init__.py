"""The pages on which teachers set up and follow contests."""
