from django import template
from django.http import HttpRequest
from django.utils import timezone

from contests.challenges import recordings
from games.models import Game
from leaderboard.rankings.ranking import board_title

register = template.Library()


@register.filter
def as_recording(game: Game, viewer_id: int | None = None) -> Game | None:
    return recordings.find(game.public_id, timezone.now(), viewer_id)


@register.filter
def board_name(game: Game) -> str:
    return board_title(game.level, game.mode)


@register.filter
def on_site_of(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)
