class Cannot(Exception):
    """A change that the present state does not allow. The message tells a teacher what to do."""
