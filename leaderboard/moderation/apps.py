from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "leaderboard.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from accounts.export import register
        from leaderboard.moderation import export
        from leaderboard.moderation.rights import make_moderators_group

        register("reports", export.reports)
        register("name_reports", export.name_reports)
        register("notices", export.notices)
        post_migrate.connect(make_moderators_group, sender=self)
