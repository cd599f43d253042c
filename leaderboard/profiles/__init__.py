"""A player's public page: records, progress and history."""
