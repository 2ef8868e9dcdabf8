"""The views of the reports and leaderboards."""
