"""The routes under /api/v1/. `gateway` imports them at the first request."""
