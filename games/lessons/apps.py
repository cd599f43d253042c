from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LessonsConfig(AppConfig):
    name = "games.lessons"
    verbose_name = _("Lessons")

    def ready(self) -> None:
        from accounts import export, guests
        from games.lessons import progress
        from games.signals import game_finished

        export.register("lessons", progress.export_lessons)
        export.register("lessons_from_games", progress.export_losses)
        guests.register(progress.bring_along)
        game_finished.connect(progress.count_board)
