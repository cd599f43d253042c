from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "contests.league"

    def ready(self) -> None:
        from accounts import export
        from contests.league import banner, parties, table
        from leaderboard.classes import parties as teachers_table
        from live import topics

        topics.register(banner.KIND, banner.snapshot)
        teachers_table.register(parties.points_of)
        export.register("leagues", table.export_lines)
