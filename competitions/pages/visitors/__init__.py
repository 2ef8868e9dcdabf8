"""The pages of a tournament with visitors: the organiser's, and the visiting teacher's.

The visiting teacher has no account. Her link's token is her only credential (see `guest.py`), and
she types nothing, so no visiting child's name is ever stored. The rules are in
`competitions.tournaments.visitors`.
"""
