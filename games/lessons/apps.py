from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LessonsConfig(AppConfig):
    name = "games.lessons"
    verbose_name = _("Lessons")

    def ready(self) -> None:
        from accounts import export
        from games.lessons import progress

        export.register("lessons", progress.export_lessons)
        export.register("lessons_from_games", progress.export_losses)
