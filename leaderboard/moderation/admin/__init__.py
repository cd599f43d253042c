from leaderboard.moderation.admin import games, log, players, roles, scores

__all__ = ["games", "log", "players", "roles", "scores"]
