"""Running the server with no terminal: starting at sign-in, stopping, and restoring."""
