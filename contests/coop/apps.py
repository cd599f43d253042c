from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CoopConfig(AppConfig):
    name = "contests.coop"
    verbose_name = _("Co-op")

    def ready(self) -> None:
        from accounts import export
        from contests.coop import lists, player_data
        from contests.rooms.topics import COOP
        from live import topics

        topics.register(COOP, lists.snapshot)
        export.register("coop", player_data.export_places)
