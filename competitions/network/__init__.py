"""The server's lasting name on the school's network, and whether tablets can find it."""
