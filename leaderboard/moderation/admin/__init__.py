from leaderboard.moderation.admin import games, log, players, scores

__all__ = ["games", "log", "players", "scores"]
