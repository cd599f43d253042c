"""Watching a game as it is played."""
