from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = _("Leaderboard")

    def ready(self) -> None:
        from leaderboard import export, receivers  # noqa: F401
        from leaderboard.rankings import top3
        from leaderboard.tv import live_games, playlist
        from live import topics

        topics.register(top3.KIND, top3.snapshot)
        slowly = topics.SECONDS_BETWEEN_SLOW_READS
        topics.register(top3.FIRST_PAGE, top3.rest_of_first_page, slowly, follows=top3.KIND)
        topics.register(playlist.KIND, playlist.snapshot, slowly)
        every = live_games.SECONDS_BETWEEN_READS
        topics.register(live_games.KIND, live_games.snapshot, every, seconds_until_stale=every)
