"""Races and a party in the tables that they had before rooms, and what became of them.

Both functions run in a process with the site's settings.
"""

import json
import random
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts import changes, deletion
from contests import ticker
from contests.parties.models import Party
from contests.races.models import Race
from contests.tests.partying import table_of
from contests.tests.playing import clear_some, lose, results_of, win
from games import engine, lifecycle
from games.kinds import Kind
from games.models import Game
from leaderboard.scores import set_standing
from tests.cast import make_guest, make_player

_LEVEL = engine.LEVELS["medium"]
_FIRST_TILE = 136
_AROUND_IT = {_FIRST_TILE + 16 * down + across for down in (-1, 0, 1) for across in (-1, 0, 1)}
_MINES = random.Random(1).sample(sorted(set(range(256)) - _AROUND_IT), 40)
_BOARD = engine.Minefield(_LEVEL.grid, "".join(".*"[tile in _MINES] for tile in range(256)))


def _games(players, starts_at):
    closes_at = starts_at + timedelta(minutes=10)
    times = {"now": starts_at, "starts_at": starts_at, "deadline": closes_at}
    return [
        lifecycle.start_contest_game(player, Kind.RACE, _LEVEL, _BOARD, _FIRST_TILE, **times)
        for player in players
    ]


def fill():
    call_command("migrate", verbosity=0)
    now = timezone.now()
    ada, bea, cyd, dov = accounts = [make_player(name) for name in ("ada", "bea", "cyd", "dov")]
    mia, leo = make_guest(), make_guest()
    earlier = now - timedelta(minutes=5)

    raced = _games(accounts, earlier)
    set_standing(win(raced[0], 50_000).score, "held")
    win(raced[1], 60_000)
    lose(clear_some(raced[2], 5))
    win(raced[3], 40_000)
    first = _games([bea, cyd, dov, mia, leo, ada], earlier)
    set_standing(win(first[0], 50_000).score, "held")
    set_standing(win(first[1], 40_000).score, "hidden")
    win(first[2], 30_000)
    win(first[3], 60_000)
    win(first[4], 45_000)
    lose(clear_some(first[5], 5))
    second = _games([bea, cyd, mia, ada], now - timedelta(minutes=1))
    win(second[2], 30_000)
    changes.ban(dov)
    # The site stopped half-way through deleting this race's first player.
    cut_short = _games([make_player("eli"), bea], earlier)
    win(cut_short[1], 70_000)
    deletion.mark_deleted(cut_short[0].player)
    cut_short[0].moves.all().delete()

    call_command("migrate", "contests", "0003", verbosity=0)
    old = MigrationLoader(connection).project_state(("contests", "0003_parties")).apps

    def store(model, **fields):
        return old.get_model("contests", model).objects.create(**fields)

    def race(games, **fields):
        times = {"starts_at": games[0].started_at, "closes_at": games[0].deadline}
        made = store("Race", level="medium", created_at=earlier, **times, **fields)
        for game in games:
            racer = {"player_id": game.player_id, "is_removed": game.player_id == leo.pk}
            store("Racer", race=made, game_id=game.pk, seen_at=earlier, **racer)
        return made

    lobby = store(
        "Race", code="22222222", level="hard", created_at=now, closes_at=now + timedelta(hours=1)
    )
    for player in (cyd, ada):
        store("Racer", race=lobby, player_id=player.pk, seen_at=now)
    race(raced, code="33333333", is_over=True, rematch=lobby)
    race(cut_short, code="55555555", is_over=True)
    options = {"level": "medium", "lives": 1, "round_count": 3, "host_id": ada.pk}
    party = store("Party", code="44444444", created_at=earlier, changed_at=now, **options)
    nicknames = {"Bee": bea, "Cy": cyd, "Dov": dov, "Mia": mia, "Leo": leo, "Teacher": ada}
    for nickname, player in nicknames.items():
        names = {"nickname": nickname, "nickname_key": nickname}
        store("Member", party=party, player_id=player.pk, is_removed=player == leo, **names)
    for number, games in enumerate((first, second), 1):
        played = race(games, party_code=party.code, is_over=number == 1)
        store("Round", party=party, number=number, race=played)


def report():
    """Print what the site shows, before and after the party's second round is played out."""
    party, race = Party.objects.get(code="44444444"), Race.objects.get(code="33333333")
    cut_short = Race.objects.get(code="55555555")
    seen = {
        "race": [(run.place, run.name) for run in results_of(race)],
        "cut short": [(run.place, run.name) for run in results_of(cut_short)],
        "rematch": [race.rematch.code, *map(str, race.rematch.members.taking_part())],
        "party": table_of(party),
    }
    win(Game.objects.in_progress().get(player__username="bea"), 40_000)
    ticker.tick(timezone.now() + timedelta(minutes=10))
    print(json.dumps(seen | {"after round 2": table_of(party)}))
