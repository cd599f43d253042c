from leaderboard.moderation.admin import games, groups, log, players, scores

__all__ = ["games", "groups", "log", "players", "scores"]
