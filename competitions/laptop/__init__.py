"""Running the server with no terminal: starting at sign-in, stopping, and restoring.

These pages exist only where `serve` is the whole install: SQLite, with no Redis, proxy or HTTPS.
They also need one real school, and a request from the computer itself (`access.py`).

A page cannot stop the process that serves it, so it leaves an order in the data folder. The door
(`oyclass.serving`) reads it, ends its children, restores in a separate process, and starts them
again. The port stays open throughout, so browsers wait. Read `orders.py` first.
"""
