"""The API for a school's scripts, and its tokens. Only `v1/` imports Ninja and Pydantic."""
