from leaderboard.moderation.admin import log, players, scores

__all__ = ["log", "players", "scores"]
