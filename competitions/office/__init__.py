"""The school office's work: the whole roster, each pupil's record, and the new year."""
