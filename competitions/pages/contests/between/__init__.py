"""The pages of a contest between schools: inviting, joining, swapping files and leaving."""
