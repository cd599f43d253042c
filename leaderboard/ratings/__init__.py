"""Ratings, from the results of open races and public tournaments."""
