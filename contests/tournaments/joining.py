"""Getting into a tournament, and out again."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from contests.parties.state import State, changing
from contests.rooms import members
from contests.tournaments.models import Tournament
from games.refusals import Refusal


def check_door(state: State, player: Player | None) -> None:
    """Raise the Refusal, if any, that a newcomer gets."""
    if state.party.is_cut_short or state.number >= state.party.round_count:
        raise Refusal("too-late", _("No further round will start, so it is too late to join."))
    if player:
        members.check_may_join(state.party, player)
    members.check_space(state.party)


def join(tournament: Tournament, player: Player, now: datetime) -> None:
    """Joining twice changes nothing. A latecomer plays from the next round."""
    with changing(tournament, now) as state:
        if not members.already_in(tournament, player):
            check_door(state, player)
            members.add(tournament, player, now)


def leave(tournament: Tournament, player: Player, now: datetime) -> None:
    with changing(tournament, now):
        own = tournament.members.filter(player=player)
        if own.filter(runs__isnull=False).exists():
            raise Refusal("started", _("You cannot leave a tournament that has started."))
        own.delete()
