"""Schools, staff, classes, pupils and teams, and who may see what.

Start with `models/`. A `Pupil` belongs to a school, and dated `Enrolment` and `Membership` rows put
them in classes and teams, so moving a child never rewrites past results. Views fetch classes and
pupils through `access.py`. `grouping.py` draws pairs and teams, and `names.py` decides what a child
is called on shared screens. A change that a running lesson must see sends `signals.class_changed`.
"""
