"""The record of play: matches, seats, the log, results and attempts."""
