from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ContestsConfig(AppConfig):
    name = "contests"
    verbose_name = _("Contests")

    def ready(self) -> None:
        from accounts.export import register
        from contests import export, news, winners  # noqa: F401
        from contests.races import banner
        from live import topics

        topics.register(news.DAILY, news.daily_snapshot)
        topics.register(news.RACE, news.race_snapshot)
        topics.register(news.RACES, news.open_races_snapshot)
        topics.register(banner.KIND, banner.snapshot)
        register("contests", export.contests_of)
