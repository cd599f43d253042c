"""Applies a message's commands to the stored game, and says what came of them.

A job may be rolled back and applied again, so nothing here changes what it was given.
"""

import contextlib
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import SystemRandom
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests, languages
from accounts.sessions import SignIn
from games import engine, lifecycle, limits, refusals, storage, visibility
from games.choice import read_choice
from games.models import TEAM_HANDLE, Game, Mode, State
from games.outcomes import Changed, Outcome, Refused, Unchanged, WholeGame
from games.play import moves
from games.play.commands import MakeMove, Message, SetPaused, StartGame
from games.refusals import Refusal
from games.storage import StaleGame


@dataclass(frozen=True)
class Job:
    sign_in: SignIn
    message: Message
    at: datetime
    # As the connection last saw it, which may be stale.
    game: Game | None = None
    # How many of the commands are made.
    done: int = 0
    # After a NeedsBoard: the solver's mines for `game`, or why there are none.
    dealt: engine.Minefield | Refusal | None = None
    # The sender's, for a refusal that the writer's thread words.
    language: str = field(default_factory=languages.active)

    @property
    def ack(self) -> int | None:
        return self.message.commands[self.done - 1].seq if self.done else None


@dataclass(frozen=True)
class NeedsBoard:
    """The job has stopped before a no-guess game's first reveal."""

    job: Job
    level: engine.Level
    tile: int


class _Made(NamedTuple):
    # The game as a command left it. None if it must be read again.
    game: Game | None = None
    # The game before the command, if that was a new move.
    before: Game | None = None


def apply(job: Job) -> Outcome | NeedsBoard:
    commands = job.message.commands
    if not job.message.is_from(job.sign_in):
        return Refused(refusals.signed_out())
    if not commands:
        return _compare(job)
    earlier: list[Game | None] = [None] * job.done
    told = job.game
    while job.done < len(commands):
        try:
            made = _apply_next(job)
        except Refusal as refusal:
            # The commands that follow are turned down with it.
            game = _game_to_show(job, commands[job.done].game)
            return WholeGame.of(game, timezone.now(), job.ack, refusal)
        if isinstance(made, NeedsBoard):
            return made
        earlier.append(made.before)
        job = Job(job.sign_in, job.message, job.at, made.game, job.done + 1, None, job.language)
    game, last = job.game, commands[-1]
    if game and game.seat is not None and not (told == game and told.status == game.status):
        # Another participant may have begun or ended it, so the page may lack its verdict.
        return WholeGame.of(game, timezone.now(), job.ack)
    # Only new moves of one game leave it certain what the page showed before them.
    if game and earlier[0] and all(each == game for each in earlier):
        by_chord = isinstance(last, MakeMove) and last.action == engine.Action.CHORD
        return Changed(game, timezone.now(), by_chord, last.seq, earlier[0])
    return WholeGame.of(game or _game_to_show(job, last.game), timezone.now(), job.ack)


def _apply_next(job: Job) -> _Made | NeedsBoard:
    command, player_id = job.message.commands[job.done], job.sign_in.player_id
    if isinstance(job.dealt, Refusal):
        raise job.dealt
    if isinstance(command, StartGame):
        if job.sign_in.is_guest and not guests.are_allowed():
            raise Refusal("no-guest", _("This site is for members. Sign in to go on."))
        choice = read_choice(command.choice)
        if wait_ms := limits.spend_new_game(player_id, job.at.timestamp()):
            text = _("The limit is %(rate)d new games a second. Yours follows in a moment.")
            raise Refusal("game-rate", text % {"rate": limits.NEW_GAMES.per_second}, wait_ms)
        game = lifecycle.start_solo_game(player_id, choice, command.game, job.at, command.seen)
        return _Made(game)
    if isinstance(command, MakeMove) and command.view:
        return _shared_move(job, command, command.view)
    if isinstance(command, MakeMove) and job.game and job.game.handle == command.game:
        # A refusal counts only when it rests on the stored game.
        with contextlib.suppress(StaleGame, Refusal):
            return _move(job, job.game, command)
    while game := storage.read_game(player_id, command.game):
        with contextlib.suppress(StaleGame):
            if isinstance(command, SetPaused):
                lifecycle.set_paused(game, command.paused, job.at, command.seen)
                return _Made(game)
            return _move(job, game, command)
    raise refusals.unknown_game()


def _move(job: Job, before: Game, move: MakeMove) -> _Made | NeedsBoard:
    if moves.is_resend(before, move.number, move.action, move.tile):
        return _Made()
    moves.check_move(before, move.number, move.tile, job.at)
    if isinstance(dealt := _mines_for(job, before, move.action, move.tile), NeedsBoard):
        return dealt
    # A copy, because the connection's game must not change before the commit.
    moves.make_move(game := copy(before), move.action, move.tile, job.at, dealt)
    return _Made(game, before)


def _shared_move(job: Job, move: MakeMove, view: engine.View) -> _Made | NeedsBoard:
    """Others move too, so the game as the connection last saw it is of no use."""
    while before := storage.read_game(job.sign_in.player_id, move.game):
        if moves.is_resend(before, move.number, move.action, move.tile):
            return _Made()
        moves.check_move(before, move.number, move.tile, job.at)
        meant = engine.as_meant(before.position, move.action, move.tile, view)
        if isinstance(dealt := _mines_for(job, before, *meant[0]), NeedsBoard):
            return dealt
        with contextlib.suppress(StaleGame):
            moves.make_shared_move(game := copy(before), meant, job.at, dealt)
            return _Made(game, before)
    raise refusals.unknown_game()


def _mines_for(
    job: Job, game: Game, action: engine.Action, tile: int
) -> engine.Minefield | NeedsBoard | None:
    """Only the move that starts a game lays them."""
    if not moves.needs_mines(game, action, tile):
        return None
    if game.mode != Mode.NO_GUESS:
        return engine.deal(game.rules, tile, SystemRandom())
    if isinstance(job.dealt, engine.Minefield) and job.game == game:
        return job.dealt
    return NeedsBoard(replace(job, game=game), game.rules, tile)


def _compare(job: Job) -> Unchanged | WholeGame:
    """A message with no commands asks whether the page still shows the stored game."""
    if job.message.waits:
        return Unchanged(None, timezone.now())
    game, now = _game_to_show(job, job.message.game), timezone.now()
    stored = (game.handle, visibility.stamp(game, now)) if game else ("", "")
    is_shown = stored == (job.message.game, job.message.stamp)
    return Unchanged(game, now) if is_shown else WholeGame.of(game, now)


def _game_to_show(job: Job, handle: str) -> Game | None:
    """A page keeps its game, unless New game has replaced that: then it follows the latest."""
    player_id, now = job.sign_in.player_id, timezone.now()
    game = storage.read_game(player_id, handle) if handle else None
    if game and game.is_overdue(now):
        lifecycle.expire_overdue(Game.objects.filter(pk=game.pk), game.own_time(now))
        game = storage.read_game(player_id, handle)
    if handle.startswith(TEAM_HANDLE):
        return game if game and game.status != State.ABANDONED else None
    if game and (game.is_in_progress or not game.is_solo):
        return game
    latest = storage.latest_solo_game(player_id)
    if game and latest and game.ended_after(latest):
        latest = game
    if latest and (latest.status == State.ABANDONED or (latest.is_finished and not game)):
        return None
    return latest
