from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leaderboard.ratings"

    def ready(self) -> None:
        from accounts.export import register
        from leaderboard.ratings import export

        register("rating", export.rating)
        register("rated_results", export.results)
