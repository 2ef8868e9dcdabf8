"""A child's own practice outside lessons, and the work that teachers set for it.

A child has no account. A card or a link gives their browser a signed cookie (`signing_in.py`), and
a view that is decorated with `access.for_a_learner` receives them as a `Learner`.

Read `sessions.py` first. A `PracticeSession` is a list of activities, each of which becomes an
ordinary match when the child reaches it. `choosing.py` picks the activities, by passing what
`children.py` reads to the pure code in `skills`, and `activities.py` drafts each match. Set work is
in `work.py` (the child's side) and `setting_work.py` (the teacher's). The socket is in
`live/practice`, and the pages are in `pages/own` and `pages/practice`.
"""
