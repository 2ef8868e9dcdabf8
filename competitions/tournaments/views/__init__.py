"""The pages on which staff set up, run and print tournaments."""
