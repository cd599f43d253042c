from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import deletion, export
        from games import player_data

        export.register("games", player_data.export_games)
        deletion.register(player_data.delete_games)
