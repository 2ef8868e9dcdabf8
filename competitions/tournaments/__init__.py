"""Tournaments: their entrants, rounds, tables, schedule and lobbies.

The draws and standings come from `competitions.formats`, and `record.py` turns the stored rows into
its `Event`. A round is played in a lobby, which is a `Lesson` with guests from any classes, or with
real cards and typed results. `running.advance` does whatever is due: it collects results, closes
rounds, opens lobbies, draws, and seats tables. After a correction, `rounds.reconcile` draws each
later round again and replaces the tables that differ.

A `Member` only says who is entered. Who really played comes from `credits.players_of`. Read
`models/` and `running.py` first, and `locking.py` before adding any write.
"""
