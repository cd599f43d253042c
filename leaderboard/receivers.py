from typing import Any

from django.dispatch import receiver

from accounts import merging
from accounts.models import Player
from accounts.signals import guest_merged, player_changed, player_deleting
from games.kinds import Record
from games.models import Game
from games.signals import game_finished, win_committed
from leaderboard import scores
from leaderboard.classes import pupils
from leaderboard.groups import members
from leaderboard.profiles import tallies
from leaderboard.results import judging


@receiver(game_finished)
def record_result(game: Game, **_: Any) -> None:
    judging.note(game)
    if game.traits.record is Record.TALLY:
        tallies.count(game)


@receiver(win_committed)
def judge_wins(player_id: int, write: judging.Write, **_: Any) -> None:
    judging.judge_wins_of(player_id, write)


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    merging.in_steps(tallies.merge, guest, account)
    merging.in_steps(scores.merge_wins, guest, account)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    scores.follow_player(player)
    members.follow_player(player)
    pupils.follow_player(player)


@receiver(player_deleting)
def leave_groups(player: Player, **_: Any) -> None:
    members.leave_all(player)
