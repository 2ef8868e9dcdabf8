"""What every form needs to be safe from a stale page, a second person and a repeated submit.

A template puts `{% form_guard %}` (`tags.py`) in each POST form. The middleware
`one_change_at_a_time` then makes a school's POSTs take turns (`locks.py`), and answers a repeated
submit with the first reply (`receipts.py`). Against a stale page, a view uses `Edit` for its fields
and `is_stale` for its buttons: read `edits.py` first.

A script that posts without the hidden fields has every value saved. If the thing that a form was
about has gone, the reply says so and lists what was typed.
"""
