"""The daily board's days: naming one, and starting an attempt."""

import re
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import dealing, limits
from contests.daily import topics
from contests.daily.models import DAY, Attempt, DailyBoard, day_of, end_of
from games import engine, lifecycle
from games.kinds import Kind
from games.refusals import Refusal

LEVEL = engine.LEVELS[limits.DAILY_LEVEL]


def read_day(text: str, now: datetime) -> date | None:
    """The day that `text` names as YYYY-MM-DD, if it has begun."""
    named = re.fullmatch(r"(2[0-9]{3})-([0-9]{1,2})-([0-9]{1,2})", text.strip())
    try:
        day = date(*map(int, named.groups())) if named else None
    except ValueError:
        return None
    return day if day and day <= day_of(now) else None


def current(player: Player, now: datetime) -> Attempt | None:
    """Yesterday's attempt for as long as it is being played, and otherwise today's."""
    today = day_of(now)
    recent = player.attempts.filter(board__day__in=(today - DAY, today))
    for attempt in recent.select_related("board", "game").order_by("board__day"):
        is_playing = attempt.game.is_in_progress and not attempt.game.is_overdue(now)
        if is_playing or attempt.board.day == today:
            return attempt
    return None


def start(player: Player) -> None:
    """Open today's board for the player, unless they have an attempt to show already."""
    if current(player, now := timezone.now()):
        return
    day = day_of(now)
    _ensure_board(day, player)
    with transaction.atomic():
        # The lock keeps a day from being disclosed while a last attempt is on its way in.
        board = DailyBoard.objects.select_for_update().get(day=day)
        # Read again, so that neither dealing nor the lock is on the player's clock.
        now = timezone.now()
        if board.is_over or now >= end_of(day):
            text = _("That day has just ended. Try again for the new day's board.")
            raise Refusal("day-over", text)
        if board.attempts.filter(player=player).exists():
            return
        game = lifecycle.start_contest_game(
            player,
            Kind.DAILY,
            LEVEL,
            engine.Minefield(LEVEL.grid, board.mines),
            board.first_tile,
            now=now,
            starts_at=now,
            deadline=now + limits.ATTEMPT_TIME,
            secret_until=end_of(day) + limits.ATTEMPT_TIME,
        )
        Attempt.objects.create(board=board, player=player, game=game)
        board.due_at = min(board.due_at or end_of(day), now + limits.ATTEMPT_TIME)
        board.save(update_fields=["due_at"])
        topics.refresh(day)


def is_over(day: date, now: datetime) -> bool:
    """Whether the day and its last attempt have ended."""
    stored = DailyBoard.objects.filter(day=day).values_list("is_over", flat=True).first()
    return now >= end_of(day) if stored is None else stored


def _ensure_board(day: date, asker: Player) -> None:
    """A day that a wrong clock has ended too soon gets new mines, as its old ones were public."""
    boards = DailyBoard.objects.filter(day=day)
    if not boards.filter(is_over=False).exists():
        minefield, first_tile = dealing.deal(LEVEL, asker.pk)
        # Of two first players, both deal, and the board that is stored first is the day's.
        dealt = {"mines": minefield.layout, "first_tile": first_tile, "due_at": end_of(day)}
        DailyBoard.objects.get_or_create(day=day, defaults=dealt)
        # Just before midnight, it is rather another machine whose clock is a little ahead.
        if end_of(day) - timezone.now() > timedelta(minutes=1):
            boards.filter(is_over=True).update(is_over=False, **dealt)
