"""The live lists on a tournament's pages. They are the same for every viewer."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Sum
from django.utils.translation import get_language

from contests.parties import lists as party_lists
from contests.parties import screen as party_screen
from contests.parties import standings as party_standings
from contests.parties.models import PartyPhase
from contests.parties.state import State
from contests.rooms import lobby, members, rounds, standings
from leaderboard.ratings import shown

# Each read measures 200 boards and is sent to 200 pages, whose moves come first.
SECONDS_BETWEEN_READS = 2.0
# Another pace, so that moves seldom wait for both reads.
SECONDS_BETWEEN_SCREENS = 2.3
LEADERS = 10


class Points(NamedTuple):
    table: list[party_standings.Total]
    html: str


def stage(state: State) -> str:
    """Who has joined, or which game is whose, or the points. No move changes it."""
    tournament = state.party
    if not state.number:
        template, most = "contests/tournaments/lobby.html", tournament.rules.most_members
        return lobby.render(members.listed(tournament), None, template, state=state, most=most)
    if current := state.running:
        handles = dict(current.runs.taking_part().values_list("member__player", "game__handle"))
        late = [each for each in members.listed(tournament) if each.player_id not in handles]
        template = "contests/tournaments/round.html"
        return standings.render(current, [], template, state=state, handles=handles, waiting=late)
    return points(state).html


def _all_that_shows(state: State) -> Hashable:
    tournament = state.party
    listed = tournament.members.taking_part().values_list("pk", "player__username")
    sums = listed.annotate(Sum("runs__points"), Sum("runs__place"))
    rest = (*_rating_changes(state).items(), *members.absent(tournament))
    return tournament.code, state.stage, tournament.options, get_language(), *sums, *rest


# When a round ends, 200 pages ask for this at once.
@cached(LRUCache(16), key=_all_that_shows, lock=Lock())
def points(state: State) -> Points:
    table, template = party_standings.table(state), "contests/tournaments/points.html"
    changes = _rating_changes(state)
    has_provisional = any(change.is_provisional for change in changes.values())
    context = {"changes": changes, "has_provisional": has_provisional, **_without_winner(state)}
    return Points(table, party_lists.points_list(state, table, template, **context))


def leaders(state: State) -> str:
    if (current := state.running) is None:
        return ""
    runs = standings.of(current)
    return standings.render(
        current,
        runs[:LEADERS],
        "contests/tournaments/leaders.html",
        others=max(len(runs) - LEADERS, 0),
        early_ms=rounds.early_ms(current, runs),
    )


def screen(state: State) -> str:
    template = "contests/tournaments/screen_standings.html"
    return party_screen.render(state, template, **_without_winner(state))


def _without_winner(state: State) -> dict[str, object]:
    return {"podium": None} if state.party.is_cut_short else {}


def _rating_changes(state: State) -> dict[int, shown.Shown]:
    return shown.changes_in(state.party.code) if state.phase is PartyPhase.FINISHED else {}
