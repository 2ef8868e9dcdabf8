"""Inviting staff from a pasted list or a spreadsheet.

`reading.py` turns the table into rows, `planning.py` decides who can be invited, for the preview,
and `inviting.py` makes and mails the invitations.
"""
