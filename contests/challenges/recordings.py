"""Which wins can be a ghost, and which one to offer. Every ghost is found here."""

import random
from datetime import datetime
from statistics import median_low

from django.db.models import Q

from accounts import audience
from accounts.models import MAY_PLAY, Pace, Player, Status
from contests import limits
from games.models import MILLISECOND, Game, GameQuerySet, Mode, State
from games.visibility import Sight, sight
from leaderboard.models import Best, Scope, Standing
from leaderboard.rankings.ranking import Ranking, all_time

_WINS_THAT_SET_A_PACE = 5
_NEAREST = 3
_LATEST_WINS = 20


def find(public_id: str, now: datetime, viewer_id: int | None = None) -> Game | None:
    """The win, if the viewer may race it. A guest's is listed nowhere, so only its link will do."""
    game = _wins().filter(public_id=public_id).first()
    if game is None or not audience.may_see(viewer_id, game.player):
        return None
    return game if sight(game, None, now) is Sight.EVERYTHING else None


def pace_setter(pace: str, player: Player | None, ranking: Ranking, now: datetime) -> Game | None:
    """The ranking's record, or the player's best on it."""
    if pace == Pace.RECORD:
        return next((find(entry.public_id, now) for entry in ranking.entries(now, 0, 1)), None)
    if player and player.is_guest:
        # A guest has no scores.
        own = _wins().filter(player=player, ranked=True, level=ranking.level, mode=ranking.mode)
        return own.order_by("time_ms").first()
    best = player and ranking.best_of(player.pk, now)
    return find(best.public_id, now, best.player_id) if best else None


def near_pace(player: Player | None, level: str, now: datetime) -> Game | None:
    """One of the few all-time bests nearest to the player's usual time on a ranked level.

    It is the player's own only if nobody else has one. Where there is none, any win will do.
    """
    usual = _usual_ms(player, level)
    near: list[tuple[int, int, str]] = []
    for ranking in filter(None, (all_time(level, mode) for mode in Mode)):
        bests = Best.objects.filter(
            scope=Scope.SITE,
            ranking=ranking.key,
            period_start=ranking.period.start(now),
            player__status=Status.MEMBER,
        ).values_list("sort_key", "player_id", "score__game__public_id")
        # Two short walks along the ranking's index, however long it is.
        near += bests.filter(sort_key__gte=usual).order_by("sort_key")[:_NEAREST]
        near += bests.filter(sort_key__lt=usual).order_by("-sort_key")[:_NEAREST]
    others = [best for best in near if not player or best[1] != player.pk]
    nearest = sorted(others or near, key=lambda best: abs(best[0] - usual))[:_NEAREST]
    # Some variety, but not at the price of a far worse match.
    close = [best for best in nearest if abs(best[0] - usual) <= usual / 4] or nearest[:1]
    return find(random.choice(close)[2], now) if close else _any_win(player, level, usual, now)


def _any_win(player: Player | None, level: str, usual_ms: int, now: datetime) -> Game | None:
    """From a race, say. Not a guest's, which is listed nowhere."""
    wins = _wins().on_record().filter(level=level, player__status=Status.MEMBER)
    latest = wins.exclude(secret_until__gt=now).order_by("-pk")[:_LATEST_WINS]
    return min(
        latest, key=lambda win: (win.player == player, abs(win.time_ms - usual_ms)), default=None
    )


def _usual_ms(player: Player | None, level: str) -> int:
    if player:
        scores = player.scores.filter(level=level, standing=Standing.COUNTED)
        latest = scores.order_by("-achieved_at").values_list("time_ms", flat=True)
        if times := list(latest[:_WINS_THAT_SET_A_PACE]):
            return median_low(times)
    return limits.NEWCOMERS_TIME[level] // MILLISECOND


def _wins() -> GameQuerySet:
    is_believed = Q(score=None) | Q(score__standing=Standing.COUNTED)
    # The first tile alone clears a board with a 3BV of 1, and a challenger has no spare lives.
    wins = Game.objects.on_record().filter(status=State.WON, bbbv__gt=1, mines_hit=0)
    return wins.filter(is_believed, player__status__in=MAY_PLAY).select_related("player")
