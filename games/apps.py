from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import export
        from games import player_data, receivers, topics  # noqa: F401
        from games.render import team
        from live.topics import register

        export.register("games", player_data.export_games)
        register(topics.TEAM, team.snapshot, team.SECONDS_BETWEEN_READS, is_counted=True)
