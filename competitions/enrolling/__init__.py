"""Stores a roster that `roster_files` has read: atomically, with no duplicates, and with undo.

Start with `plan.ImportPlan`, which works out every change and writes nothing. The preview shows a
plan, and `enrol.carry_out` saves one. `matching.py` decides which rows are existing pupils, and
`undo.py` reverses an import. The views here are a teacher's, for one class. The school's import
(`office`), the API and the `roster` command use the same plan.
"""
