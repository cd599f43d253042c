"""A player's finished games, filtered and sorted. An index holds each order, so a page is cheap."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, TextChoices
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game, GameQuerySet, State
from games.visibility import Sight, sight
from leaderboard.models import Score, Standing
from leaderboard.paging import Page, nearest_page
from leaderboard.profiles.records import Record
from leaderboard.rankings.filters import choose
from leaderboard.rankings.ranking import board_title


class Result(TextChoices):
    ANY = "any", _("Wins and losses")
    WON = "won", _("Wins")
    LOST = "lost", _("Losses")


class Sort(TextChoices):
    NEWEST = "newest", _("Newest first")
    OLDEST = "oldest", _("Oldest first")
    TIME = "time", _("Fastest first")
    RATE = "rate", _("Highest 3BV/s first")

    @property
    def compares_wins(self) -> bool:
        return self in (Sort.TIME, Sort.RATE)


_ORDERS = {
    Sort.NEWEST: ["-pk"],
    Sort.OLDEST: ["pk"],
    Sort.TIME: ["score__time_ms"],
    Sort.RATE: ["-score__rate"],
}


class Choice(NamedTuple):
    # None is every level, and the contests.
    board: Record | None
    result: Result
    sort: Sort
    # Whether there are ranked wins to compare among the chosen games.
    can_compare: bool

    @property
    def fields(self) -> dict[str, str]:
        """Its query, without what goes without saying."""
        board = self.board.slug if self.board else ""
        fields = {"board": board, "result": self.result.value, "sort": self.sort.value}
        usual = ("", Result.ANY, Sort.NEWEST)
        return {name: value for name, value in fields.items() if value not in usual}


class Row(NamedTuple):
    title: str
    game: Game
    score: Score | None
    is_seen: bool
    is_public: bool


def asked(query: QueryDict, records: list[Record], usual: Record | None) -> Choice:
    """Wins compare only within one level, which is `usual` if none is chosen."""
    slug = query.get("board", "").strip().lower()
    board = next((each for each in records if each.slug == slug), None)
    result = choose(query.get("result", ""), Result.ANY)
    sort = choose(query.get("sort", ""), Sort.NEWEST)
    compared = board or usual
    can_compare = bool(compared and compared.best) and result is not Result.LOST
    if sort.compares_wins and can_compare:
        return Choice(compared, result, sort, can_compare)
    return Choice(board, result, Sort.NEWEST if sort.compares_wins else sort, can_compare)


def page(
    player: Player, choice: Choice, number: str, viewer: Player | AnonymousUser, now: datetime
) -> Page[Row]:
    games = seen_games(player, choice, viewer, now)
    return nearest_page(number, partial(rows, games, viewer.pk, now), games.count)


def seen_games(
    player: Player, choice: Choice, viewer: Player | AnonymousUser, now: datetime
) -> GameQuerySet:
    games = chosen_games(player, choice, viewer.pk, now)
    if viewer != player and not (
        viewer.is_staff and viewer.has_perm("moderation.view_queuedscore")
    ):
        # A suspicion is not for the public. A secret game stays, or the gap would tell of a win.
        is_uncounted = Q(score__standing__in=(Standing.HELD, Standing.HIDDEN))
        games = games.exclude(is_uncounted & ~Q(secret_until__gt=now))
    return games


def rows(
    games: GameQuerySet, viewer_id: int | None, now: datetime, skip: int, most: int
) -> list[Row]:
    found = games.select_related("score").defer("mines", "tiles")[skip : skip + most]
    return [_row(game, sight(game, viewer_id, now)) for game in found]


def chosen_games(
    player: Player, choice: Choice, viewer_id: int | None, now: datetime
) -> GameQuerySet:
    games = Game.objects.order_by(*_ORDERS[choice.sort])
    if choice.board and choice.sort.compares_wins:
        return games.filter(
            score__player=player,
            score__level=choice.board.tally.level,
            score__mode=choice.board.tally.mode,
            score__ranked=True,
            score__standing=Standing.COUNTED,
        )
    alone = games.filter(player=player, finished_at__isnull=False).on_record()
    # Only its team sees a shared game.
    games = (alone.with_those_shared(player.pk) if viewer_id == player.pk else alone).finished()
    if choice.board:
        games = games.solo().filter(level=choice.board.tally.level, mode=choice.board.tally.mode)
    if choice.result is Result.ANY:
        return games
    if viewer_id != player.pk:
        # The list that a game is in would tell how it ended.
        games = games.exclude(secret_until__gt=now)
    is_won = choice.result is Result.WON
    return games.filter(status=State.WON) if is_won else games.exclude(status=State.WON)


def _row(game: Game, seen: Sight) -> Row:
    return Row(
        title=board_title(game.level, game.mode) if game.is_solo else game.get_kind_display(),
        game=game,
        score=getattr(game, "score", None),
        is_seen=seen is not Sight.NOTHING,
        is_public=seen is Sight.EVERYTHING,
    )
