"""The context of games/table.html, which every page with a playable board extends."""

from datetime import datetime
from typing import Any

from accounts.models import Player
from accounts.preferences import PreferencesForm
from games import engine, replies, tiles, visibility
from games.models import Game


def table_context(
    player: Player, game: Game | None, now: datetime, level: engine.Level | None = None
) -> dict[str, Any]:
    """Without a game, the board is an inert one of `level`."""
    if game:
        position = visibility.position_seen(game, player.pk, now)
    else:
        level = level or engine.LEVELS["easy"]
        position = engine.Position.untouched(level.grid, level.mines)
    return {
        **replies.verdict_context(game, now),
        "position": position,
        "rows": tiles.rows(position),
        "receipt": replies.description(game, now),
        "preferences": PreferencesForm(instance=player),
    }
