"""Putting a roster into the school: all or nothing, nobody twice, and with a way back."""
