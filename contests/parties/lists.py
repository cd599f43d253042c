"""The live lists on a party's pages. They are the same for every viewer."""

import json
from hashlib import sha256

from django.db.models import Q
from django.template.loader import render_to_string

from contests.parties import returning, standings
from contests.parties.models import Party
from contests.parties.state import State, as_snapshot
from contests.rooms import lobby, members
from contests.rooms import standings as round_standings
from live.topics import unindented

# Forty phones share one Wi-Fi, and their moves need it more than this list does.
SECONDS_BETWEEN_READS = 0.5


@as_snapshot
def standings_list(state: State) -> str:
    """Who has joined, or the round's progress, or the points."""
    party = state.party
    if not state.number:
        listed = members.listed(party)
        return lobby.render(listed, party.host_id, "contests/parties/lobby.html", state=state)
    if current := state.running:
        runs = round_standings.of(current)
        racing = {run.player_id for run in runs}
        waiting = [each for each in members.listed(party) if each.player_id not in racing]
        template = "contests/parties/standings.html"
        return round_standings.render(current, runs, template, state=state, waiting=waiting)
    return points_list(state, standings.table(state), "contests/parties/points.html")


def points_list(
    state: State, table: list[standings.Total], template: str, **own_context: object
) -> str:
    context = {
        "state": state,
        "table": table,
        "podium": standings.podium(table),
        "absent": members.absent(state.party),
    }
    return unindented(render_to_string(template, context | own_context))


@as_snapshot
def members_list(state: State) -> str:
    """For the host, with buttons."""
    listed = members.listed(state.party)
    return lobby.render(
        listed,
        state.party.host_id,
        "contests/parties/members.html",
        state=state,
        can_be_given_back=set(filter(returning.can_be_given_back, listed)),
        # From the first round on, the standings name them.
        absent=[] if state.number else members.absent(state.party),
        doings=hosts_doings(state.party),
    )


def hosts_doings(party: Party) -> str:
    """Changes with what the host can undo, so that their other pages can follow."""
    changed = party.members.not_banned().filter(
        Q(removed_at__isnull=False) | ~Q(former_nickname="")
    )
    listed = list(changed.values_list("pk", "removed_at", "former_nickname", "nickname"))
    return sha256(json.dumps([party.is_locked, listed], default=str).encode()).hexdigest()[:16]
