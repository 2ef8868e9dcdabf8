"""Reading rosters: bytes to a table, a table to pupils, pupils into the school."""
