"""The live lists on a party's pages. They are the same for every viewer."""

import json
from hashlib import sha256

from django.db.models import Q
from django.template.loader import render_to_string

from contests import limits
from contests.parties import returning, standings
from contests.parties.models import Party
from contests.parties.state import State, as_snapshot
from contests.rooms import members
from contests.rooms import standings as round_standings
from games.models import MILLISECOND

# Forty phones share one Wi-Fi, and their moves need it more than this list does.
SECONDS_BETWEEN_READS = 0.5


@as_snapshot
def standings_list(state: State) -> str:
    """Who has joined, or the round's progress, or the points."""
    context: dict[str, object] = {"state": state, "party": state.party, "most": limits.MOST_MEMBERS}
    if current := state.running:
        runs = round_standings.of(current)
        racing = {run.player_id for run in runs}
        context["time_limit_ms"] = current.time_limit // MILLISECOND
        context["rows"] = round_standings.rows(runs, links=False)
        context["waiting"] = [
            member for member in state.party.members.taking_part() if member.player_id not in racing
        ]
    else:
        context["table"] = table = standings.table(state)
        context["podium"] = standings.podium(table)
    return render_to_string("contests/parties/standings.html", context)


@as_snapshot
def members_list(state: State) -> str:
    """For the host, with buttons."""
    listed = members.listed(state.party)
    rows = [(member, returning.can_be_given_back(member)) for member in listed]
    context = {"state": state, "members": rows, "most": limits.MOST_MEMBERS}
    return render_to_string(
        "contests/parties/members.html", context | {"doings": hosts_doings(state.party)}
    )


def hosts_doings(party: Party) -> str:
    """Changes with what the host can undo, so that their other pages can follow."""
    changed = party.members.not_banned().filter(
        Q(removed_at__isnull=False) | ~Q(former_nickname="")
    )
    listed = list(changed.values_list("pk", "removed_at", "former_nickname", "nickname"))
    return sha256(json.dumps([party.is_locked, listed], default=str).encode()).hexdigest()[:16]
