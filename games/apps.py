from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import export
        from games import player_data, receivers  # noqa: F401

        export.register("games", player_data.export_games)
