from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "leaderboard.feed"

    def ready(self) -> None:
        from leaderboard.feed import snapshots
        from live import topics

        topics.register(snapshots.KIND, snapshots.snapshot, topics.SECONDS_BETWEEN_SLOW_READS)
