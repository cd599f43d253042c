"""Counting how solo games end."""

from games.models import Game, State
from leaderboard.models import Tally


def lock(player_id: int, level: str, mode: str) -> Tally:
    """Make everything that changes a player's results on a level take turns, until the commit.

    The player's own row would not do: New game locks it before the game, and a win after.
    """
    tallies = Tally.objects.select_for_update()
    return tallies.get_or_create(player_id=player_id, level=level, mode=mode)[0]


def count(game: Game) -> None:
    tally = lock(game.player_id, game.level, game.mode)
    if game.status == State.WON:
        tally.wins += 1
    elif game.status == State.ABANDONED:
        tally.restarts += 1
    else:
        tally.losses += 1
    tally.streak = tally.streak + 1 if game.status == State.WON else 0
    tally.longest_streak = max(tally.longest_streak, tally.streak)
    tally.save()
