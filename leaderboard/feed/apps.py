from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "leaderboard.feed"

    def ready(self) -> None:
        from leaderboard.feed import news
        from live import topics

        topics.register(news.KIND, news.snapshot, topics.SECONDS_BETWEEN_SLOW_READS)
