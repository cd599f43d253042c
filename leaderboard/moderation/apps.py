from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "leaderboard.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from accounts.export import batches, register
        from leaderboard.moderation.rights import make_moderators_group

        register(
            "name_reports",
            lambda player, now: batches(
                player.reported_names.values("name", "reason", "created_at")
            ),
        )
        post_migrate.connect(make_moderators_group, sender=self)
