"""The mechanic in which every seat races to make one target from its own hand."""
