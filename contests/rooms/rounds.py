"""A round from its countdown to its end."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from contests import dealing, limits
from contests.rooms import changes, rating, results, topics
from contests.rooms.models import Member, Room, RoomKind, Round, Run
from contests.rooms.standings import Result
from games import engine, lifecycle, refusals
from games.kinds import Kind
from games.models import IN_PROGRESS, MILLISECOND, Game, State
from leaderboard.feed import highlights
from leaderboard.feed.models import Feat
from leaderboard.models import Score


def start(
    room: Room, level: str, members: Sequence[Member], board: dealing.Board, now: datetime
) -> None:
    """Begin the countdown, and give `members` their games. Call it while `changing` the room."""
    rules, starts_at = engine.LEVELS[level], now + limits.COUNTDOWN
    closes_at = starts_at + limits.RACE_TIME[level]
    # A ban that was lifted can have put a player back into a full room.
    games = {
        member: lifecycle.start_contest_game(
            member.player,
            Kind.RACE,
            rules,
            *board,
            now=now,
            starts_at=starts_at,
            deadline=closes_at,
            secret_until=closes_at,
            lives=room.lives,
        )
        for member in members[: room.rules.most_members]
    }
    room.latest_round = played = room.rounds.create(
        number=room.rounds.count() + 1,
        level=level,
        opening=games[members[0]].position.progress,
        starts_at=starts_at,
        closes_at=closes_at,
    )
    Run.objects.bulk_create(Run(round=played, member=each, game=games[each]) for each in games)
    room.lobby_expires_at = room.next_round_at = None
    room.due_at = now + limits.REVIEW_EVERY


def game_of(room: Room, player_id: int | None) -> Game | None:
    """In the room's latest round."""
    if player_id is None or room.latest_round is None:
        return None
    return Game.objects.filter(run__round=room.latest_round, run__member__player=player_id).first()


def give_up(room: Room, player_id: int, now: datetime) -> None:
    """End the player's run, which keeps its progress. Nothing happens if it is over already."""
    with changes.locked(room):
        if (game := game_of(room, player_id)) and game.is_in_progress:
            if game.is_counting_down(now):
                raise refusals.not_started()
            Run.objects.filter(game=game).update(gave_up=True)
            lifecycle.stop(Game.objects.filter(pk=game.pk), now)
            review(room, now)


def follow_finished_game(game: Game) -> None:
    topics.refresh_progress(game)
    topics.refresh_banner(game.player_id)
    # A game expires only when its round is reviewed, ended or out of time.
    if game.status != State.EXPIRED:
        # Not before the commit: a room is always locked before its games, and this game is locked.
        transaction.on_commit(lambda: _end_if_last(game), robust=True)


def review(room: Room, now: datetime) -> None:
    """End the running round if it is over, or else note when to look again."""
    with changes.locked(room):
        played = room.running_round
        if played and ends_at(played) <= now:
            end(room, now)
        elif played or not room.rules.goes_on_by_itself:
            room.due_at = min(ends_at(played), now + limits.REVIEW_EVERY) if played else None
            room.save(update_fields=["due_at"])


def end(room: Room, now: datetime) -> None:
    """End the running round, if there is one. The runs that are still going keep their progress."""
    with changes.locked(room):
        if (played := room.running_round) is None:
            return
        games = Game.objects.filter(run__round=played)
        # A banned player's too, which must not be resumed on a board that has become public.
        lifecycle.stop(games, now)
        lifecycle.end_secrecy(games, now)
        results.store(played)
        played.is_over, room.due_at = True, None
        played.save(update_fields=["is_over"])
        # A round whose time ran out while the site was down is old news by now.
        ended_at = min(now, played.closes_at)
        if room.rules.goes_on_by_itself:
            room.due_at = now
            if played.number < room.round_count:
                room.next_round_at = ended_at + limits.BREAK
        changes.save(room, ended_at)
        if room.kind == RoomKind.OPEN_RACE:
            wins = Score.objects.filter(game__run__round=played)
            highlights.add_contest(Feat.RACE, room.code, wins, ended_at)
            rating.rate(room, ended_at)


def end_all(rooms: QuerySet[Room], now: datetime) -> None:
    """Call it before they are deleted, which would leave their players at boards that never end."""
    for room in rooms.filter(rounds__is_over=False).order_by("pk"):
        end(room, now)


def ends_at(played: Round) -> datetime:
    """When a running round ends if nobody moves again; in the past, if nobody is playing."""
    runs = played.runs.taking_part().aggregate(
        last_move_ms=Max("game__time_ms", filter=Q(game__status__in=IN_PROGRESS)),
        last_end=Max("game__finished_at"),
    )
    if runs["last_move_ms"] is None:
        return _unplayed_ends_at(played)
    if runs["last_end"] is None or played.room.rules.waits_for_idle:
        return played.closes_at
    idle_at: datetime = played.starts_at + runs["last_move_ms"] * MILLISECOND + limits.IDLE_RUN
    warned_at: datetime = runs["last_end"] + limits.IDLE_WARNING
    return min(max(idle_at, warned_at), played.closes_at)


def early_ms(played: Round, runs: Sequence[Result]) -> int:
    """How long before its time limit a round ends, if somebody waits and nobody moves again."""
    is_awaited = not played.is_over and any(run.status != State.PLAYING for run in runs)
    return (played.closes_at - ends_at(played)) // MILLISECOND if is_awaited else 0


def _unplayed_ends_at(played: Round) -> datetime:
    """A host who has removed the last player by mistake has a moment to undo it."""
    playing = played.runs.filter(game__status__in=IN_PROGRESS)
    removed_at: datetime | None = playing.aggregate(last=Max("member__removed_at"))["last"]
    if removed_at is None:
        return played.room.created_at
    return min(removed_at + limits.UNDO_TIME, played.closes_at)


def _end_if_last(game: Game) -> None:
    """It takes no lock for any other run. Should it fail, the ticker's next review does this."""
    played = Round.objects.filter(runs__game=game, is_over=False).select_related("room").first()
    if played and ends_at(played) <= (now := timezone.now()):
        review(played.room, now)
