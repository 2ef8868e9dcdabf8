"""The routes under /api/v1/. `gateway` imports them at the first request.

Start with `routing.py`, and then `paging.py`. Views' docstrings and fields' descriptions are
published in the API's reference.
"""
