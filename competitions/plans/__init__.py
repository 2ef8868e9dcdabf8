"""Lesson plans: storing them, putting them on a calendar, and following one in a lesson.

Read `steps.py` first, then `models.py`. A plan is a list of steps that belongs to its author and
can be taught to any class, so it names groups by name and stores only the options that were
changed. The built-in plans in `ready/` are made in code, and never stored.

A lesson follows its own copy of a plan (`run.py`), so editing or deleting the plan does not affect
it. The editor is in `pages/plans`, and the code that starts each step is in `pages/running_plans`.
"""
