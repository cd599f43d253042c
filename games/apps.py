from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import deletion, export, guests
        from games import guest_games, player_data

        export.register("games", player_data.export_games)
        guests.register(guest_games.bring_along)
        deletion.register(player_data.delete_games)
