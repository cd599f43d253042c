import secrets
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple, NewType, Self

from django.conf import settings
from django.db import models
from django.db.models.base import ModelState
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import audience
from accounts.database import JoinedByCommas
from accounts.models import MAY_PLAY, MAY_SIGN_IN, Status
from games import clock, engine
from games.kinds import PRIVATE_KINDS, TRAITS, Kind, Record, Retry, Traits

MILLISECOND = timedelta(milliseconds=1)
# A shared game's handle is this and its public id.
TEAM_HANDLE = "team-"
_COLOURS = 10


class LevelName(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    FIELD = "field", _("Field")
    CUSTOM = "custom", _("Custom")


class Mode(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    NO_GUESS = "no-guess", _("No-guess")


class State(models.TextChoices):
    READY = "ready", _("Waiting for the first click")
    PLAYING = "playing", _("Playing")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    EXPIRED = "expired", _("Out of time")
    ABANDONED = "abandoned", _("Restarted")


IN_PROGRESS = (State.READY, State.PLAYING)
# An abandoned game is neither in progress nor finished: it has no result and no replay.
FINISHED = (State.WON, State.LOST, State.EXPIRED)


def new_public_id() -> str:
    return secrets.token_hex(8)


class GameQuerySet(models.QuerySet["Game"]):
    def solo(self) -> Self:
        return self.filter(kind=Kind.SOLO)

    def private(self) -> Self:
        return self.filter(kind__in=PRIVATE_KINDS)

    def on_record(self) -> Self:
        """Those that stand for their player, alone."""
        return self.exclude(kind__in=[*PRIVATE_KINDS, Kind.COOP, Kind.IMPORTED])

    def with_figures(self) -> Self:
        """Those that one player played from the first click."""
        return self.exclude(kind__in=[*PRIVATE_KINDS, Kind.COOP])

    def shared_with(self, player_id: int | None) -> Self:
        seats = Participant.objects.filter(player=player_id).exclude(player=None)
        return self.filter(pk__in=seats.values("game"))

    def with_those_shared(self, player_id: int) -> Self:
        """These games, and those that the player has shared with others."""
        # The ids are read first: for an OR with a subquery, PostgreSQL reads every game.
        ids = list(Participant.objects.filter(player=player_id).values_list("game", flat=True))
        return self | type(self)(self.model).filter(pk__in=ids) if ids else self

    def made_from(self, origin: "Origin") -> Self:
        return self.filter(origin=origin_text(origin))

    def in_progress(self) -> Self:
        return self.filter(status__in=IN_PROGRESS)

    def known_to(self, viewer_id: int | None) -> Self:
        """Without the games of deleted players, other guests, others' pupils and others' teams."""
        has_account = models.Q(player__status__in=(*MAY_SIGN_IN, Status.BANNED))
        is_seen = audience.seen_by(viewer_id, "player")
        alone = self.filter(has_account & is_seen | models.Q(player=viewer_id))
        return alone.exclude(kind=Kind.COOP) | self.shared_with(viewer_id)

    def finished(self) -> Self:
        return self.filter(status__in=FINISHED)


class Share(NamedTuple):
    """What one participant has done in a shared game."""

    moves: int = 0
    last_tile: int | None = None
    opened: int = 0
    flags: int = 0
    mines_hit: int = 0


class Game(models.Model):
    """Every change to a row raises its `revision`. It is shown only through games.visibility."""

    public_id = models.CharField(_("public id"), max_length=16, unique=True, default=new_public_id)
    # The page's name for the game. The page makes it up, so that it can send moves for a new game
    # before the server has answered. It means nothing to another player.
    handle = models.CharField(max_length=32, default=new_public_id)
    # Of a shared game, any one of its participants. It passes to another when they are deleted.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="games",
        db_index=False,
        verbose_name=_("player"),
    )
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.SOLO)
    level = models.CharField(_("level"), max_length=8, choices=LevelName)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode, default=Mode.CLASSIC)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    mine_count = models.PositiveSmallIntegerField()
    ranked = models.BooleanField(_("ranked"), default=False)
    practice = models.BooleanField(_("practice"), default=False)

    status = models.CharField(_("status"), max_length=9, choices=State, default=State.READY)
    mines = models.TextField(blank=True, editable=False)
    bbbv = models.PositiveSmallIntegerField("3BV", default=0)
    tiles = models.TextField(editable=False)
    # The tiles before the first move, if the game began from a given position.
    start_tiles = models.TextField(default="", db_default="", editable=False)
    # What its board came from, as `origin_text` writes it, or an imported game's program.
    origin = models.CharField(max_length=64, default="", db_default="", editable=False)
    move_count = models.PositiveIntegerField(_("move count"), default=0)
    flagged = models.BooleanField(_("a flag was planted"), default=False)
    # The lives that it began with, and with several, the mines hit and the clock at a freeze's end.
    lives = models.PositiveSmallIntegerField(default=1, db_default=1)
    mines_hit = models.PositiveSmallIntegerField(default=0, db_default=0)
    frozen_until_ms = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)
    # A shared game's `shares` by seat, and the `key` in its topic's name. They are in this row so
    # that the revision covers them, and a move stays one write.
    teamwork = models.JSONField(null=True, editable=False)
    # Raised by every write, so that a write based on an older read changes nothing.
    revision = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(_("finished at"), null=True, blank=True)
    # The clock at the last move: the score, once the game is won.
    time_ms = models.PositiveBigIntegerField(_("time in milliseconds"), default=0)
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_ms = models.PositiveBigIntegerField(default=0)
    deadline = models.DateTimeField(null=True, blank=True)
    secret_until = models.DateTimeField(null=True, blank=True)
    # An imported game that its player does not share.
    is_withheld = models.BooleanField(default=False, db_default=False, editable=False)
    # Where the clock started, and games.clock's offset there and then.
    started_on = models.CharField(max_length=64, default="", db_default="", editable=False)
    clock_offset_ms = models.BigIntegerField(default=0, db_default=0, editable=False)

    objects = GameQuerySet.as_manager()

    # Not stored: the seat of the participant for whom a shared game was read.
    seat: int | None = None

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.UniqueConstraint(fields=["player", "handle"], name="game_handle_per_player"),
            models.UniqueConstraint(
                fields=["player"],
                condition=models.Q(kind=Kind.SOLO, status__in=IN_PROGRESS),
                name="one_solo_game_in_progress",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-id"], name="game_newest_of_player"),
            # A history is filtered in the index alone. No move writes it but a game's last.
            models.Index(
                fields=["player", "id", "status", "level", "mode"],
                condition=models.Q(finished_at__isnull=False),
                name="game_in_history",
            ),
            models.Index(
                fields=["player", "id"],
                condition=models.Q(kind=Kind.IMPORTED),
                name="game_imported",
            ),
        ]

    def __str__(self) -> str:
        return self.public_id

    def __copy__(self) -> Self:
        """Every move makes one. Django's own goes through pickling's hooks, which are slow."""
        copied = object.__new__(type(self))
        vars(copied).update(vars(self), _state=ModelState())
        copied._state.adding, copied._state.db = self._state.adding, self._state.db
        return copied

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]

    @property
    def is_solo(self) -> bool:
        """A player has one in progress at most, and New game replaces it."""
        return self.kind == Kind.SOLO

    @property
    def is_private(self) -> bool:
        return self.traits.record is Record.PRIVATE

    @property
    def is_on_record(self) -> bool:
        return self.traits.record not in (Record.PRIVATE, Record.TEAM, Record.IMPORTS)

    @property
    def is_imported(self) -> bool:
        return self.kind == Kind.IMPORTED

    @property
    def is_shared(self) -> bool:
        return self.teamwork is not None

    @property
    def shares(self) -> dict[str, Sequence[Any]]:
        """By seat, as they are stored."""
        return self.teamwork["shares"] if self.teamwork else {}

    @property
    def team_key(self) -> str:
        return self.teamwork["key"] if self.teamwork else ""

    @property
    def own_move_count(self) -> int:
        """Each participant of a shared game numbers their own moves."""
        return self.move_count if self.seat is None else self.share_of(self.seat).moves

    def team(self) -> list["Participant"]:
        return list(self.participants.select_related("player").order_by("seat"))

    def authors(self) -> str:
        """The mark of each move's participant."""
        seats = self.moves.order_by("number").values_list("author", flat=True)
        return "".join(ascii_uppercase[seat] for seat in seats if seat is not None)

    def share_of(self, seat: int) -> Share:
        return Share(*self.shares.get(str(seat), ()))

    @cached_property
    def grid(self) -> engine.Grid:
        return engine.Grid(self.width, self.height)

    @property
    def rules(self) -> engine.Level:
        return engine.LEVELS.get(self.level) or engine.Level(self.level, self.grid, self.mine_count)

    @property
    def position(self) -> engine.Position:
        return engine.Position(self.grid, self.mine_count, self.tiles)

    @property
    def minefield(self) -> engine.Minefield | None:
        return engine.Minefield(self.grid, self.mines) if self.mines else None

    @property
    def rate(self) -> float:
        """A win's 3BV/s, or 0 if it took no time."""
        return 1000 * self.bbbv / self.time_ms if self.time_ms else 0

    @property
    def is_in_progress(self) -> bool:
        return self.status in IN_PROGRESS

    @property
    def is_finished(self) -> bool:
        return self.status in FINISHED

    @property
    def ended_early(self) -> bool:
        """Its player gave up, or its race was ended, before the time limit."""
        end, deadline = self.finished_at, self.deadline
        return self.status == State.EXPIRED and bool(end and deadline and end < deadline)

    @property
    def result_name(self) -> str:
        return str(_("Unfinished") if self.ended_early else State(self.status).label)

    def ended_after(self, other: "Game") -> bool:
        """Ids do not tell, where a guest's games have joined an account's."""
        return bool(self.finished_at and other.finished_at and self.finished_at > other.finished_at)

    def own_time(self, now: datetime) -> datetime:
        """`now`, had the machine's clock not been set back since this game started."""
        return now + clock.set_back_since(self.started_on, self.clock_offset_ms)

    def is_counting_down(self, now: datetime) -> bool:
        starts_at = self.started_at
        has_countdown = self.traits.record is Record.CONTEST
        return has_countdown and starts_at is not None and self.own_time(now) < starts_at

    def is_overdue(self, now: datetime) -> bool:
        deadline = self.deadline
        return deadline is not None and self.own_time(now) >= deadline and self.is_in_progress

    def is_secret(self, now: datetime) -> bool:
        return self.secret_until is not None and now < self.secret_until

    def can_be_retried(self, now: datetime) -> bool:
        retry = self.traits.retry
        is_allowed = retry is Retry.AT_ONCE if self.is_secret(now) else retry is not Retry.NEVER
        return is_allowed and self.status == State.LOST

    def clock_ms(self, now: datetime) -> int:
        """The game's clock, which never reads less than it did at the last move."""
        if self.status != State.PLAYING or self.started_at is None:
            return self.time_ms
        until = self.paused_at or self.own_time(now)
        running = (until - self.started_at) // MILLISECOND - self.paused_ms
        return max(running, self.time_ms)

    @property
    def lives_left(self) -> int:
        return 0 if self.status == State.LOST else self.lives - self.mines_hit

    def freeze_left_ms(self, now: datetime) -> int:
        if self.frozen_until_ms <= self.time_ms or self.status != State.PLAYING:
            return 0
        return max(self.frozen_until_ms - self.clock_ms(now), 0)


LessonSlug = NewType("LessonSlug", str)
# What a given board came from: a lost game or a recorded win, a day's board, or a lesson.
Origin = Game | date | LessonSlug


def origin_text(origin: Origin | None) -> str:
    """Not a foreign key, so that a game's export names its origin after that is deleted."""
    if isinstance(origin, Game):
        return origin.public_id
    return origin.isoformat() if isinstance(origin, date) else origin or ""


class Participant(models.Model):
    """A player's seat in a shared game. It outlives them without a name, as their moves do."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="participations"
    )
    seat = models.PositiveSmallIntegerField()
    nickname = models.TextField(blank=True)
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_participant_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_game"),
        ]

    def __str__(self) -> str:
        is_named = self.nickname and (self.player is None or self.player.status in MAY_PLAY)
        return self.nickname if is_named else str(_("Former player"))

    @property
    def mark(self) -> str:
        return ascii_uppercase[self.seat]

    @property
    def colour(self) -> int:
        return self.seat % _COLOURS

    @property
    def share(self) -> Share:
        return self.game.share_of(self.seat)

    @property
    def percent(self) -> int:
        """Of the board's safe tiles, those that they opened."""
        return int(100 * self.share.opened / (self.game.grid.size - self.game.mine_count) + 0.5)


class Move(models.Model):
    """Append-only. A game's moves, in number order from 1, are its replay."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=6, choices=[(a.value, a.value) for a in engine.Action])
    tile = models.PositiveSmallIntegerField()
    # The game's clock: 0 for the first reveal, and for flags before it.
    ms = models.PositiveBigIntegerField()
    # In a shared game: its participant's seat, and their own number for it. Where one move of
    # theirs became several, only the first has that number.
    author = models.PositiveSmallIntegerField(null=True, blank=True)
    author_number = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"{self.number}: {self.action}"


def moves_as_text() -> models.Aggregate:
    """Moves as "number action tile ms", joined by commas in no set order.

    Fetching a row for each of very many moves would stall the site.
    """
    gap = models.Value(" ")
    return JoinedByCommas(
        Concat("number", gap, "action", gap, "tile", gap, "ms", output_field=models.TextField())
    )
