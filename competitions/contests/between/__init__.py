"""Contests between schools: by invitation on one server, and by files between servers.

The host invites the others. A school on another server loads the host's set-up file to make its own
copy of the contest, and the servers then swap files of daily totals. Loading a file twice, or an
old one, changes nothing. Each school plays by its own time zone.

`docs/interfaces.md` has the file format, and the rules by which servers reach one result. Read
`models.py` first, then `membership.py` and `loading.py`.
"""
