from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import deletion, export, guests
        from games import guest_games, player_data

        export.register("games", player_data.export_games)
        guests.register(guest_games.bring_along)
        deletion.register(player_data.delete_games)
