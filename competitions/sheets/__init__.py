"""Writing tables for spreadsheets, a row at a time, so that text stays text."""
