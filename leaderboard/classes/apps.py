from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClassesConfig(AppConfig):
    name = "leaderboard.classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from accounts.export import register
        from leaderboard.classes import export

        register("pupil", export.as_pupil)
        register("homework", export.own_homework)
        register("pupils", export.own_pupils)
