"""The latest results, and how many are playing."""
