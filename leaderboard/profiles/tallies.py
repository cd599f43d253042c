"""Counting how solo games end. It is plain SQL, because every restart waits for it."""

from django.db import connection
from django.db.models import Q

from accounts.models import Player
from games.models import Game, State
from leaderboard.models import RECENT_STARTS, Score, Tally
from leaderboard.profiles import false_wins

_ADD = f"""
    INSERT INTO {Tally._meta.db_table} AS tally
        (player_id, level, mode, wins, losses, restarts, streak, longest_streak, recent)
    VALUES (
        %(player)s, %(level)s, %(mode)s, %(won)s, %(lost)s, %(restarted)s, %(won)s, %(won)s, %(end)s
    )
    ON CONFLICT (player_id, level, mode) DO UPDATE SET
        wins = tally.wins + excluded.wins,
        losses = tally.losses + excluded.losses,
        restarts = tally.restarts + excluded.restarts,
        streak = CASE WHEN excluded.losses + excluded.restarts > 0 THEN 0
            ELSE tally.streak + excluded.wins END,
        longest_streak = CASE WHEN tally.streak + excluded.wins > tally.longest_streak
            THEN tally.streak + excluded.wins ELSE tally.longest_streak END,
        recent = substr(excluded.recent || tally.recent, 1, {RECENT_STARTS})
"""


def count(game: Game) -> None:
    won, restarted = game.status == State.WON, game.status == State.ABANDONED
    _add(game.player_id, game.level, game.mode, won, not (won or restarted), restarted)


def lock(player_id: int, level: str, mode: str) -> None:
    """Make everything that changes a player's results on a level take turns, until the commit.

    The player's own row would not do: New game locks it before the game, and a win after.
    """
    _add(player_id, level, mode, False, False, False)


def merge(guest: Player, account: Player) -> None:
    """Add a guest's tallies to the account's, as if their games had come after its own."""
    for theirs in guest.tallies.order_by("level", "mode"):
        lock(account.pk, theirs.level, theirs.mode)
        own = account.tallies.get(level=theirs.level, mode=theirs.mode)
        own.wins += theirs.wins
        own.losses += theirs.losses
        own.restarts += theirs.restarts
        own.streak = theirs.streak + (0 if theirs.losses or theirs.restarts else own.streak)
        own.longest_streak = max(own.longest_streak, theirs.longest_streak, own.streak)
        own.recent = (theirs.recent + own.recent)[:RECENT_STARTS]
        own.save()
        theirs.delete()


def forget(score: Score) -> None:
    """Take a win out of its tally for good, before its score is deleted."""
    lock(score.player_id, score.level, score.mode)
    tally = Tally.objects.get(player=score.player_id, level=score.level, mode=score.mode)
    false_wins.take_out(tally, Q(score=score))
    tally.save()


def _add(player_id: int, level: str, mode: str, won: bool, lost: bool, restarted: bool) -> None:
    row: dict[str, int | str] = {"player": player_id, "level": str(level), "mode": str(mode)}
    row |= {"won": int(won), "lost": int(lost), "restarted": int(restarted)}
    row["end"] = "w" * won + "l" * lost + "r" * restarted
    with connection.cursor() as cursor:
        cursor.execute(_ADD, row)
