from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = _("Leaderboard")

    def ready(self) -> None:
        from leaderboard import export, receivers, top3  # noqa: F401
        from live import topics

        topics.register(top3.KIND, top3.snapshot)
