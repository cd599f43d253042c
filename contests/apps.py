from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ContestsConfig(AppConfig):
    name = "contests"
    verbose_name = _("Contests")

    def ready(self) -> None:
        from accounts.export import register
        from contests import export, receivers, winners  # noqa: F401
        from contests.daily import topics as daily_topics
        from contests.parties import lists, screen
        from contests.parties import news as party_news
        from contests.races import banner
        from contests.races import news as race_news
        from live import topics

        topics.register(daily_topics.DAILY, daily_topics.daily_snapshot)
        topics.register(race_news.RACE, race_news.race_snapshot)
        topics.register(race_news.RACES, race_news.open_races_snapshot)
        topics.register(banner.KIND, banner.snapshot)
        topics.open_to_guests(banner.KIND)
        party_news.register(lists.STANDINGS, lists.standings_list, lists.SECONDS_BETWEEN_READS)
        party_news.register(lists.MEMBERS, lists.members_list, shows_progress=False)
        party_news.register(screen.KIND, screen.render)
        register("contests", export.contests_of)
