"""Copies of the whole server's data, which restore into SQLite or PostgreSQL.

Start with `archive.py`, which defines the file, and then `restoring.py`. `stored.py` schedules and
prunes the server's own backups. A backup records its migrations, so `versions.py` can rebuild the
tables of its day before migrating them.

A restore rolls back records but not access. `access_tracking.py` notes every change of access in
`access_ledger.py`'s file, and `keeping_access.py` applies the later ones again. Erasures survive in
the same way, through `privacy/ledger.py`.
"""
