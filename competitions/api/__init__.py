"""The API for a school's scripts, and its tokens. Only `v1/` imports Ninja and Pydantic.

Start with `gateway.py`, the middleware that answers everything under /api/. `calls.py` checks the
token and logs the request, and the throttle counts those log rows, so it holds across processes.
The routes are in `v1/`, and every error is a `problems.Problem`. `views.py` has the administrator's
pages of tokens.
"""
