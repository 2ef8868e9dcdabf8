"""A child's rights in their record: a copy, erasure, a hold, and how long things are kept.

Start with `inventory.py`, which lists all that is stored. `erasure.py` erases a child: it first
writes their uid to `ledger.py`'s file, so that neither a crash nor a restore brings them back, and
`mentions.py` finds their name in what teachers typed. `copy.py` builds the child's download, and
`retention.py` applies the school's schedule each night, before the backup.

A new model that holds anything about a child must be added to the inventory, the copy, the erasure
and `office/merging.py`.
"""
