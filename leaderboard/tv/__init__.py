"""The leaderboard for a wall."""
