"""The names of the live topics that show a game as it is played."""

from games.models import Game

GAME, WATCH, TEAM = "game", "watch", "team"


def of(game: Game) -> str:
    """Solo games share their player's, so that a watcher follows them from one to the next."""
    if game.teamwork:
        # Only its participants are told the key.
        return f"{TEAM}.{game.public_id}.{game.team_key}"
    return of_player(game.player_id) if game.is_solo else f"{GAME}.{game.public_id}"


def of_player(player_id: int) -> str:
    return f"{WATCH}.{player_id}"
