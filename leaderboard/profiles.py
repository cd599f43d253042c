"""What a player's public profile says."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from games.models import Game, LevelName, Mode
from games.visibility import Sight, sight
from leaderboard import chart
from leaderboard.models import Best, Score, Tally
from leaderboard.paging import Page, nearest_page
from leaderboard.rankings import ALL_TIME, Ranking, all_time, board_title

CHARTED_WINS = 200


class Record(NamedTuple):
    title: str
    tally: Tally
    ranking: Ranking | None
    best: Best | None


class HistoryRow(NamedTuple):
    title: str
    game: Game
    score: Score | None
    is_seen: bool
    is_public: bool


def records(player: Player) -> list[Record]:
    """One for each level and mode that the player has played."""
    found = Best.objects.filter(player=player, ranking__in=[each.key for each in ALL_TIME])
    bests = {best.ranking: best for best in found.with_public_id()}
    rows = []
    for tally in sorted(player.tallies.all(), key=_in_picker_order):
        ranking = all_time(tally.level, tally.mode)
        best = bests.get(ranking.key) if ranking else None
        rows.append(Record(board_title(tally.level, tally.mode), tally, ranking, best))
    return rows


def times_chart(player: Player, ranking: Ranking) -> chart.Chart | None:
    scores = Score.objects.in_rankings().filter(
        player=player, level=ranking.level, mode=ranking.mode
    )
    latest = scores.order_by("-achieved_at").values_list("achieved_at", "time_ms")[:CHARTED_WINS]
    return chart.draw(list(latest)[::-1]) if latest else None


def history(player: Player, page: str, viewer_id: int | None, now: datetime) -> Page[HistoryRow]:
    games = Game.objects.filter(player=player).on_record().finished()
    newest = games.select_related("score").defer("mines", "tiles").order_by("-pk")

    def fetch(skip: int, most: int) -> list[HistoryRow]:
        return [
            _history_row(game, sight(game, viewer_id, now)) for game in newest[skip : skip + most]
        ]

    return nearest_page(page, fetch, games.count)


def _history_row(game: Game, seen: Sight) -> HistoryRow:
    is_contest = game.allows.contest_score or game.allows.ghost
    return HistoryRow(
        title=game.get_kind_display() if is_contest else board_title(game.level, game.mode),
        game=game,
        score=getattr(game, "score", None),
        is_seen=seen is not Sight.NOTHING,
        is_public=seen is Sight.EVERYTHING,
    )


def _in_picker_order(tally: Tally) -> tuple[int, int]:
    return Mode.values.index(tally.mode), LevelName.values.index(tally.level)
