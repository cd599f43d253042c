from functools import partial

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "contests.tournaments"

    def ready(self) -> None:
        from accounts import export
        from contests.parties.state import as_snapshot
        from contests.rooms import topics as names
        from contests.tournaments import history, lists
        from contests.tournaments.models import Tournament
        from live import topics

        stage, leaders, screen = (
            as_snapshot(show, Tournament) for show in (lists.stage, lists.leaders, lists.screen)
        )
        register = partial(topics.register, readers=names.readers)
        register(names.TOURNAMENT, stage)
        register(names.TOURNAMENT_LEADERS, leaders, lists.SECONDS_BETWEEN_READS)
        register(
            names.TOURNAMENT_SCREEN, screen, lists.SECONDS_BETWEEN_SCREENS, names.TOURNAMENT_LEADERS
        )
        export.register("tournaments", history.export)
