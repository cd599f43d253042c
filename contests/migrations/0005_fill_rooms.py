"""Makes a room of each race and party, and stores the results of their finished rounds.

The scoring is written out here, so that a later change to it does not rewrite these results.
"""

from bisect import bisect_left
from typing import Any

from django.core.management import CommandError
from django.db import migrations
from django.utils import timezone

from games import engine

MAY_PLAY = ("member", "guest")
PODIUM_BONUS = {1: 50, 2: 44, 3: 40}
MOST_MEMBERS = 40


class Tables:
    def __init__(self, apps: Any, schema_editor: Any) -> None:
        def rows(model: str) -> Any:
            return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)

        self.races, self.parties = rows("contests.Race"), rows("contests.Party")
        self.rooms, self.members = rows("contests.Room"), rows("contests.Member")
        self.rounds, self.runs = rows("contests.Round"), rows("contests.Run")
        self.boards = rows("contests.DailyBoard")
        self.moves, self.scores = rows("games.Move"), rows("leaderboard.Score")


def fill(apps: Any, schema_editor: Any) -> None:
    tables = Tables(apps, schema_editor)
    tables.boards.filter(is_over=False).update(due_at=timezone.now())
    for party in tables.parties.order_by("pk"):
        move_party(tables, party)
    races = tables.races.filter(party_code="").order_by("pk")
    room_ids = {race.pk: move_race(tables, race).pk for race in races}
    for race in races.exclude(rematch=None):
        tables.rooms.filter(pk=room_ids[race.pk]).update(rematch=room_ids[race.rematch_id])


def move_party(tables: Tables, party: Any) -> None:
    kept = ("code", "host_id", "host_link_hash", "level", "lives", "round_count", "is_locked")
    room = tables.rooms.create(
        kind="party",
        creator_id=party.host_id,
        created_at=party.created_at,
        changed_at=party.changed_at,
        **{name: getattr(party, name) for name in kept},
    )
    members = tables.members.filter(party=party)
    members.update(room=room, seen_at=party.created_at)
    members.filter(is_removed=True).update(removed_at=party.changed_at)
    for played in tables.rounds.filter(party=party).select_related("race").order_by("number"):
        played.room = room
        move_round(tables, played, played.race)


def move_race(tables: Tables, race: Any) -> Any:
    is_lobby = race.starts_at is None
    room = tables.rooms.create(
        kind="open-race" if race.is_public else "race",
        code=race.code,
        creator_id=race.creator_id,
        level=race.level,
        is_quick=race.is_quick,
        created_at=race.created_at,
        changed_at=race.starts_at or race.created_at,
        lobby_expires_at=race.closes_at if is_lobby else None,
        due_at=race.due_at if is_lobby else None,
    )
    tables.members.bulk_create(
        tables.members.model(
            room=room,
            player_id=racer.player_id,
            seen_at=racer.seen_at,
            removed_at=racer.seen_at if racer.is_removed else None,
            may_return=racer.may_return,
        )
        for racer in race.racers.order_by("pk")
    )
    if not is_lobby:
        move_round(tables, tables.rounds.model(room=room, number=1), race)
    return room


def move_round(tables: Tables, played: Any, race: Any) -> None:
    room = played.room
    racers = list(race.racers.exclude(game=None).select_related("game", "player").order_by("pk"))
    played.level, played.is_over = race.level, race.is_over
    played.starts_at, played.closes_at = race.starts_at, race.closes_at
    played.opening = opening_of(tables, [racer.game_id for racer in racers])
    played.save(using=tables.rounds.db)

    members = {member.player_id: member for member in tables.members.filter(room=room)}
    runs = [
        tables.runs.model(
            round=played,
            member=members.get(racer.player_id),
            game=racer.game,
            gave_up=racer.gave_up,
        )
        for racer in racers
    ]
    if race.is_over:
        store_results(tables, played, runs, racers)
    else:
        room.due_at = timezone.now()
    tables.runs.bulk_create(runs)
    room.changed_at = max([room.changed_at, *filter(None, (r.game.finished_at for r in racers))])
    room.save(using=tables.rooms.db)


def store_results(tables: Tables, played: Any, runs: list[Any], racers: list[Any]) -> None:
    unranked_standings = ["hidden"] if played.room.kind == "party" else ["hidden", "held"]
    scores = tables.scores.filter(game__in=[run.game_id for run in runs])
    unranked = set(scores.filter(standing__in=unranked_standings).values_list("game", flat=True))
    for run, racer in zip(runs, racers, strict=True):
        opened = position_of(run.game, run.game.tiles).progress
        run.progress = max(opened - played.opening, 0) / (1 - played.opening)
        run.time_ms = run.game.time_ms if run.game.status == "won" else None
        is_member = run.member is not None and run.member.removed_at is None
        run.took_part = is_member and racer.player.status in MAY_PLAY
    ranked = [run for run in runs if run.game_id not in unranked]
    rivals = sorted(order(run) for run in ranked if run.took_part)
    for run in ranked:
        run.place = bisect_left(rivals, order(run)) + 1
        if run.time_ms is None:
            run.points = int(round(100 * run.progress, 6))
        else:
            run.points = 100 + PODIUM_BONUS.get(run.place, MOST_MEMBERS + 1 - run.place)


def order(run: Any) -> tuple[bool, float]:
    return (True, -run.progress) if run.time_ms is None else (False, run.time_ms)


def opening_of(tables: Tables, game_ids: list[int]) -> float:
    # A deletion that was interrupted leaves games without their moves.
    if (first := tables.moves.filter(game__in=game_ids, number=1).first()) is None:
        return 0
    game = first.game
    untouched = position_of(game, "." * len(game.tiles))
    minefield = engine.Minefield(untouched.grid, game.mines)
    return engine.play(untouched, minefield, engine.Action.REVEAL, first.tile).progress


def position_of(game: Any, tiles: str) -> engine.Position:
    return engine.Position(engine.Grid(game.width, game.height), game.mine_count, tiles)


def refuse_to_lose_rooms(apps: Any, schema_editor: Any) -> None:
    if Tables(apps, schema_editor).rooms.exists():
        raise CommandError("Going back would lose all races and parties. Restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_status_alone"),
        ("contests", "0004_rooms"),
        ("games", "0007_translated_names"),
        ("leaderboard", "0005_translated_names"),
    ]

    operations = [migrations.RunPython(fill, refuse_to_lose_rooms)]
