"""A game page's place at the server. The socket and the POST view both hand it their messages."""

import logging
from datetime import datetime

from django.db import Error as DatabaseError
from django.utils import timezone

from games import dealing, lifecycle, limits, moves, refusals
from games.choice import read_choice
from games.database import discard_connection, write_in_line
from games.engine import Action, Position
from games.messages import Message, MoveStep, NewGameStep, PauseStep, Step
from games.models import Game, Kind, Mode, State
from games.refusals import Refusal
from games.render import replies
from games.storage import StaleGame, read_game

logger = logging.getLogger(__name__)


class Seat:
    def __init__(self, player_id: int, allowance: limits.Allowance) -> None:
        self.player_id = player_id
        self.allowance = allowance
        # The steps behind a refused one were made on a board that did not come about. They are
        # ignored until the page has heard of the refusal, which it shows by a new epoch.
        self.refused_epoch: int | None = None
        # The game as last read or written. It spares a move its read, and is safe because a write
        # based on a stale game is rejected.
        self._game: Game | None = None
        # What the page shows before this message, while only plain moves of one game follow it.
        self._shown: tuple[Position, str] | None = None
        self._needs_whole_board = False

    @property
    def game_is_finished(self) -> bool:
        return self._game is not None and self._game.is_finished

    def may_deal(self, message: Message) -> bool:
        """Whether answering might have to wait for a no-guess board."""
        game = self._game
        quick = game.handle if game and (game.mines or game.mode == Mode.CLASSIC) else None
        return any(
            isinstance(step, MoveStep) and step.action == Action.REVEAL and step.game != quick
            for step in message.steps
        )

    def admit(self, message: Message, at: datetime) -> str | None:
        """Charge a message to the allowance. Gives the answer to one that is over the limit."""
        wait_ms = self.allowance.spend(len(message.steps) or 1, at.timestamp())
        return self.refuse(message, refusals.moves_too_fast(wait_ms)) if wait_ms else None

    def answer(self, message: Message, at: datetime) -> str:
        """Commit the steps of a message that arrived at `at`, then say what they changed."""
        try:
            return self._take_steps(message, at) if message.steps else self._compare(message)
        except DatabaseError as error:
            return self.fail(message, error)

    def fail(self, message: Message, error: DatabaseError) -> str:
        logger.error("A game's message was not stored: %s", error)
        self._game = None
        discard_connection()
        return self.refuse(message, refusals.not_stored())

    def refuse(self, message: Message, refusal: Refusal) -> str:
        self.refused_epoch = message.epoch
        return replies.text(replies.refused(refusal))

    def _compare(self, message: Message) -> str:
        now = timezone.now()
        game = self._game_to_show(message.game, now)
        receipt = replies.progress(game, now)
        if (game.handle if game else "", receipt["stamp"]) == (message.game, message.stamp):
            return replies.text(receipt)
        return replies.text(replies.description(game, now), replies.whole_game(game, now))

    def _take_steps(self, message: Message, at: datetime) -> str:
        self._shown, self._needs_whole_board = None, False
        receipt: replies.Receipt = {}
        for step in message.steps:
            try:
                self._take(step, at)
            except Refusal as refusal:
                receipt |= replies.refused(refusal)
                self.refused_epoch, self._needs_whole_board = message.epoch, True
                break
            receipt["ack"] = step.seq
        now = timezone.now()
        if self._game and self._shown and not self._needs_whole_board:
            receipt |= replies.progress(self._game, now)
            return replies.text(receipt, replies.changes(self._game, *self._shown, now))
        game = self._game_to_show(step.game, now)
        return replies.text(receipt | replies.description(game, now), replies.whole_game(game, now))

    def _take(self, step: Step, at: datetime) -> None:
        if isinstance(step, NewGameStep):
            self._start(step, at)
            return
        if isinstance(step, MoveStep) and self._game and self._game.handle == step.game:
            try:
                self._move(self._game, step, at)
            except StaleGame:
                pass
            except Refusal as refusal:
                # A refusal counts only when it rests on the stored game, but dealing is too slow
                # to try twice.
                if refusal.code == "no-board":
                    raise
            else:
                return
        self._needs_whole_board |= self._shown is not None
        while not self._take_on_stored_game(step, at):
            self._needs_whole_board = True

    def _take_on_stored_game(self, step: MoveStep | PauseStep, at: datetime) -> bool:
        """False if something else changed the game between the read and the write."""
        self._game = self._read(step.game)
        if self._game is None:
            raise refusals.unknown_game()
        try:
            if isinstance(step, MoveStep):
                self._move(self._game, step, at)
            else:
                self._needs_whole_board = True
                lifecycle.set_paused(self._game, step.paused, at)
        except StaleGame:
            return False
        return True

    def _move(self, game: Game, step: MoveStep, at: datetime) -> None:
        if moves.is_resend(game, step.number, step.action, step.tile):
            self._needs_whole_board = True
            return
        moves.check_move(game, step.number, step.tile, at)
        self._shown = self._shown or (game.position, game.status)
        if moves.needs_mines(game, step.action, step.tile):
            dealt = dealing.deal(game.rules, game.mode, step.tile, self.player_id)
            write_in_line(
                lambda: moves.make_move(game, step.action, step.tile, timezone.now(), dealt)
            )
        else:
            moves.make_move(game, step.action, step.tile, at)

    def _start(self, step: NewGameStep, at: datetime) -> None:
        self._game, self._needs_whole_board = None, True
        choice = read_choice(step.choice)
        allowance = limits.SharedAllowance(limits.NEW_GAMES, f"new-games:{self.player_id}")
        if wait_ms := allowance.spend(1, at.timestamp()):
            raise refusals.new_games_too_fast(wait_ms)
        lifecycle.start_solo_game(self.player_id, choice, step.game, at)

    def _read(self, handle: str) -> Game | None:
        return read_game(self.player_id, handle)

    def _game_to_show(self, handle: str, now: datetime) -> Game | None:
        """A contest's page keeps its game. Any other follows the player's latest solo game."""
        game = self._read(handle) if handle else None
        if game and game.is_overdue(now):
            lifecycle.expire_overdue(Game.objects.filter(pk=game.pk), now)
            game = self._read(handle)
        if not (game and (game.kind != Kind.SOLO or game.is_in_progress)):
            has_game = game is not None
            game = Game.objects.latest_solo(self.player_id)
            if game and (game.status == State.ABANDONED or (game.is_finished and not has_game)):
                game = None
        self._game = game
        return game
