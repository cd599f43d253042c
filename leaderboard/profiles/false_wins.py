"""A tally as it would be, had some of its wins never been played."""

import re

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from accounts.models import Player
from games.models import Game, State
from leaderboard.models import Score, Standing, Tally

# How a start ended, in the letters of `Tally.recent`. A restart ends a streak as a loss does.
_WON, _NOT_WON, _TAKEN_OUT = "w", "l", "x"


def tallies_without_hidden(player: Player) -> list[Tally]:
    """For reading. The stored ones keep the hidden wins, which a moderator may restore."""
    hidden = Score.objects.filter(
        player=player,
        level=OuterRef("level"),
        mode=OuterRef("mode"),
        standing=Standing.HIDDEN,
        ranked=True,
    )
    tallies = list(player.tallies.annotate(has_hidden=Exists(hidden)))
    for tally in tallies:
        if tally.has_hidden:
            take_out(tally, Q(score__standing=Standing.HIDDEN))
    return [*tallies]


def take_out(tally: Tally, wins: Q) -> None:
    """Change the tally, without saving it. `wins` selects games."""
    starts = _starts(tally, wins)
    places = [place for place, end in enumerate(starts) if end != _NOT_WON][: tally.wins]
    ends = [starts[place] for place in places]
    # Pruning deletes restarts, so the tally knows its recent starts better than the games do.
    newest = iter(ends)
    recent = "".join(next(newest, end) if end == _WON else end for end in tally.recent)
    known = places[: tally.recent_wins]
    starts = recent + starts[known[-1] + 1 if known else 0 :]
    longest = max(run.count(_WON) for run in re.split(f"[^{_WON}{_TAKEN_OUT}]", starts))

    tally.wins -= ends.count(_TAKEN_OUT)
    tally.streak -= ends[: tally.streak].count(_TAKEN_OUT)
    tally.longest_streak = min(tally.longest_streak, longest)
    tally.recent = recent.replace(_TAKEN_OUT, "")


def _starts(tally: Tally, taken_out: Q) -> str:
    """How the tally's games ended, newest first."""
    games = Game.objects.solo().filter(
        player=tally.player_id, level=tally.level, mode=tally.mode, finished_at__isnull=False
    )
    end = Case(
        When(~Q(status=State.WON), then=Value(_NOT_WON)),
        When(taken_out, then=Value(_TAKEN_OUT)),
        # Its score was deleted, and it left the tally then.
        When(ranked=True, score__isnull=True, then=Value("")),
        default=Value(_WON),
    )
    return "".join(games.order_by("-finished_at", "-pk").values_list(end, flat=True))
