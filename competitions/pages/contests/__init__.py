"""The teachers’ pages for contests."""
