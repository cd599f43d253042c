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

        for kind, show, seconds in (
            (names.TOURNAMENT, lists.stage, topics.SECONDS_BETWEEN_READS),
            (names.TOURNAMENT_LEADERS, lists.leaders, lists.SECONDS_BETWEEN_READS),
            (names.TOURNAMENT_SCREEN, lists.screen, lists.SECONDS_BETWEEN_READS),
        ):
            topics.register(kind, as_snapshot(show, Tournament), seconds, readers=names.readers)
        export.register("tournaments", history.export)
