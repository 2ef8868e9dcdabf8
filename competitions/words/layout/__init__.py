"""Tells a pasted list's words from its headings, notes and sentences.

`word_columns` picks out a table's columns of words, and `sentences` pairs words with their
sentences. `lines` and `clauses` cut each other line into `pieces`, using the patterns in `cues`.
`shape` and `titles` then judge each piece against the rest of the list. Nothing is thrown away: a
piece that is not taken as a word carries the reason, for the teacher to overrule.

These are heuristics, fitted to lists from public school pages. `docs/performance.md` says how often
they are right. The hardest case is a PDF's table that is pasted as one long line.
"""
