"""The read-only API, and the personal tokens that it takes."""
