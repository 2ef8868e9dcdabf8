"""Each limit in docs/office/limits.md holds, and its refusal names it."""
