"""The context of games/game.html, which every page with a playable board extends."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.safestring import mark_safe

from accounts import guests
from accounts.models import Player
from accounts.preferences import PreferencesForm
from games import engine, limits, visibility
from games.engine import Look
from games.models import Game
from games.outcomes import WholeGame
from games.render import replies, tiles
from games.render.ahead import SentAhead

# Named in the page, so that they load side by side rather than one import after another.
_IMPORTED = """
    main ahead board connection digits display game keyboard marks mouse outbox page preferences
    preview questions sounds speech touch panel zoom
"""
MODULES = [f"games/{name}.js" for name in _IMPORTED.split()]


def solo_address(player: Player, game: Game) -> str:
    """Where the player's page with the level picker shows this game."""
    return reverse("games:try" if player.is_guest else "games:play", query={"game": game.public_id})


def page_context(
    player: Player | None, game: Game | None, now: datetime, level: engine.Level | None = None
) -> dict[str, Any]:
    """Without a game, the board is an inert one of `level`. No player is a guest-to-be."""
    viewer_id = player.pk if player else None
    if game and game.seat is not None:
        # Every participant sees what the one who keeps the game's row does.
        viewer_id = game.player_id
    if game:
        position = visibility.position_seen(game, viewer_id, now)
    else:
        level = level or engine.LEVELS["easy"]
        position = engine.Position.untouched(level.grid, level.mines)
    own_game = game if game and game.player_id == viewer_id else None
    whole = WholeGame.of(game, now)
    receipt = replies.whole_receipt(whole)
    flags = sum(map(position.tiles.count, (Look.FLAG, Look.HIT, Look.WRONG_FLAG)))
    return {
        **replies.verdict_context(whole),
        "rows": tiles.rows(position),
        "ahead": mark_safe(SentAhead().afresh(own_game, now)),
        "sample_tiles": tiles.samples(),
        "mines_left": position.mine_count - receipt.get("flags", flags),
        "seconds_shown": receipt["clock"] // 1000,
        "receipt": receipt,
        "steps_per_message": limits.STEPS_PER_MESSAGE,
        "modules": MODULES,
        "page_player": guests.page_id(player),
        "is_nobody": player is None,
        "preferences": PreferencesForm(instance=player),
    }


def waiting_context(player: Player, now: datetime) -> dict[str, Any]:
    """For a page whose board is hidden and has no tiles, until its socket brings a dealt game."""
    no_tiles = mark_safe('<div role="row"></div>')
    return page_context(player, None, now) | {"is_waiting": True, "rows": no_tiles}
