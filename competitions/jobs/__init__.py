"""Long work, done in a process of its own so that it cannot slow the games being played.

A `Job` row is the truth, and its Celery message holds only the row's id. Read `running.py` first.
The tasks are in `competitions.tasks`, and their queues and schedule in the settings. Small imports
and exports call `run` inside their request, and `oyclass work` does whatever is waiting with no
broker.

What happens when something fails:

- A message is lost, or the broker is down: the request succeeds. The sweep sends every waiting job
  again, every 10 seconds and when the worker starts.
- A message comes twice: only one can take the row from waiting to running.
- The process is killed: its lock goes too (`claims.py`), so the sweep sends the job again, for
  three tries in all. An import or a draw commits once, and a file appears whole or not at all. A
  mail may go twice, if the kill came just after the mail server took it.
- The work raises an error: the job fails, and its page says so. Only a draw is tried again.
"""
