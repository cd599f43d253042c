from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ContestsConfig(AppConfig):
    name = "contests"
    verbose_name = _("Contests")

    def ready(self) -> None:
        from accounts import export as player_export
        from contests import export, receivers  # noqa: F401
        from contests.daily import ranking
        from contests.daily.topics import DAILY
        from contests.parties import lists as party_lists
        from contests.parties import screen, state
        from contests.races import boards
        from contests.races import lists as race_lists
        from contests.rooms import banner
        from contests.rooms.topics import (
            BANNER,
            PARTY,
            PARTY_MEMBERS,
            PARTY_SCREEN,
            RACE,
            RACES,
            readers,
        )
        from live import topics

        topics.register(DAILY, ranking.snapshot)
        topics.register(RACE, race_lists.race_snapshot)
        topics.register(RACES, race_lists.open_races_snapshot)
        every = boards.SECONDS_BETWEEN_READS
        topics.register(
            boards.KIND, boards.snapshot, every, seconds_until_stale=every, readers=boards.readers
        )
        topics.register(BANNER, banner.snapshot)
        topics.register(
            PARTY, party_lists.standings_list, party_lists.SECONDS_BETWEEN_READS, readers=readers
        )
        topics.register(PARTY_MEMBERS, party_lists.members_list, readers=readers)
        topics.register(PARTY_SCREEN, state.as_snapshot(screen.render), readers=readers)
        for kind in (BANNER, PARTY, PARTY_MEMBERS, PARTY_SCREEN):
            topics.open_to_guests(kind)
        player_export.register("contests", export.contests_of)
