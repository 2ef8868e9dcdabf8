"""Long work, done in a process of its own so that it cannot slow the games being played."""
