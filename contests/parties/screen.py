"""What a party's screen shows in each phase. Every player can see it, so it has no running game."""

from functools import lru_cache
from math import ceil
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts import languages
from contests.parties import standings, winning_game
from contests.parties.models import PartyPhase
from contests.parties.state import State
from contests.rooms.models import Round
from contests.rooms.standings import Result, as_joined, by_place
from games.replays.contexts import screen_context
from live.topics import unindented

_TEMPLATE = "contests/parties/screen_standings.html"
# The most players that each number of columns holds. Fewer columns leave room for larger letters.
_COLUMNS = {8: 1, 22: 2}
_FEWEST_ROWS = 6
# More could not be read from across a room, so those behind are only counted.
_MOST_SHOWN = 41


def render(state: State, template: str = _TEMPLATE, **own_context: object) -> str:
    if state.running:
        context = _round(state, state.running)
    else:
        table = standings.table(state)
        context = {"table": table[:_MOST_SHOWN], "count": len(table)}
        if state.rounds:
            context |= screen_context() | {"winning": winning_game.of(state.rounds[-1], table)}
        if state.phase is PartyPhase.FINISHED:
            context["podium"] = standings.podium(table)
    count = context["count"]
    columns = next((columns for most, columns in _COLUMNS.items() if count <= most), 3)
    rows = max(ceil(min(count, _MOST_SHOWN) / columns), _FEWEST_ROWS)
    context |= {"columns": columns, "rows": rows, "others": max(count - _MOST_SHOWN, 0)}
    return render_to_string(template, context | {"state": state} | own_context)


def _round(state: State, played: Round) -> dict[str, Any]:
    # From across a room nobody finds a name that keeps moving.
    runs = as_joined(played)
    best = set(by_place(runs)[:_MOST_SHOWN])
    in_order = [run for run in runs if run in best]
    language = languages.active()
    bars = (_bar(run, state.party.lives, language) for run in in_order)
    return {
        "bars": SafeString("".join(bars)),
        "count": len(runs),
        "waiting": state.party.members.taking_part().count() - len(runs),
        "starts_at": played.starts_at,
        "ends_at": played.closes_at,
    }


def _bar(run: Result, lives: int, language: str) -> str:
    """In two parts, since nearly every move changes the whole, and few give a part that is new."""
    # Only a finisher's place is shown, so a bar stays the same while others overtake it.
    place = None if run.time_ms is None else run.place
    left = lives - run.mines_hit if run.mines_hit and run.status == "playing" else 0
    player = _part(
        "bar-player", language, place=place, name=run.name, status=run.status, lives_left=left
    )
    progress = _part("bar-progress", language, percent=run.percent, time_ms=run.time_ms)
    return f'<li data-status="{run.status}"> {player} {progress} </li>'


@lru_cache(maxsize=2048)
def _part(partial: str, language: str, /, **context: object) -> str:
    return unindented(render_to_string(f"{_TEMPLATE}#{partial}", context))
