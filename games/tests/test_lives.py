"""A game with several lives: the rule, the freeze, and all that reads such a game afterwards."""

import gzip
import json
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import engine, lifecycle
from games.analysis import advice, guesses
from games.engine import PARTY_LIVES, Action, Grid, Level, Minefield, Position
from games.kinds import Kind
from games.models import Game
from games.player_data import export_games
from games.replays import recording
from games.tests.page import Page, step
from games.tests.playing import move, winning_tiles

# The first tile, 0, opens the two left columns, which read 2 3 3 2 downwards. Tile 3 lies beyond.
GRID = Grid(5, 4)
FIELD = Minefield.with_mines(GRID, [2, 7, 12, 17])


def played(*moves, lives=PARTY_LIVES, field=FIELD):
    places = [(action, *GRID.place(tile)) for action, tile in [("reveal", 0), *moves]]
    mines = map(GRID.place, field.mines)
    return engine.replay(width=5, height=4, mines=mines, moves=places, lives=lives).position


@pytest.fixture
def game(ada):
    now = timezone.now()
    start, end = now - timedelta(minutes=1), now + timedelta(hours=1)
    times = {"now": start, "starts_at": start, "deadline": end, "secret_until": end}
    level = Level("custom", GRID, 4)
    return lifecycle.start_contest_game(ada, Kind.RACE, level, FIELD, 0, lives=PARTY_LIVES, **times)


def at(game, ms):
    return game.started_at + timedelta(milliseconds=ms)


def disclose(game):
    lifecycle.end_secrecy(Game.objects.filter(pk=game.pk), timezone.now())


def test_a_mine_becomes_a_flag_until_the_last_life():
    two = played(("reveal", 2), ("reveal", 7))
    assert (two.status, two.tiles[2], two.mines_hit, two.mines_left) == ("playing", "H", 2, 2)
    three = played(("reveal", 2), ("reveal", 7), ("reveal", 12))
    assert (three.status, three.tiles[12]) == ("lost", "X")
    assert played(("reveal", 2), lives=1).status == "lost"


def test_that_flag_cannot_be_lifted_nor_its_mine_hit_again():
    assert played(("reveal", 2), ("flag", 2), ("reveal", 2)) == played(("reveal", 2))


def test_that_flag_counts_for_a_chord_and_a_win():
    field = Minefield.with_mines(GRID, [2, 17])
    assert played(("reveal", 2), ("chord", 1), field=field).tiles[7] == "1"
    won = played(("reveal", 2), ("reveal", 4), ("reveal", 7), ("reveal", 12), field=field)
    assert (won.status, won.tiles[2], won.tiles[17]) == ("won", "H", "F")


def test_each_mine_of_a_chord_costs_a_life_and_a_freeze():
    wrong = [("reveal", 3), ("flag", 4), ("flag", 9)]
    before, after = played(*wrong), played(*wrong, ("chord", 3))
    assert (after.status, after.mines_hit) == ("playing", 2)
    assert engine.freeze_ms(before, after) == 10_000
    assert played(("reveal", 17), *wrong, ("chord", 3)).status == "lost"


def test_clicking_at_random_seldom_clears_even_an_easy_board():
    random, level, wins = Random(1), engine.LEVELS["easy"], 0
    for _ in range(300):
        field = engine.deal(level, 40, random)
        position = Position.untouched(level.grid, level.mines)
        for tile in [40, *random.sample(range(level.grid.size), level.grid.size)]:
            position = engine.play(position, field, Action.REVEAL, tile, PARTY_LIVES)
        wins += position.status == "won"
    assert wins <= 6


@pytest.mark.django_db(transaction=True)
def test_moves_behind_a_mine_are_refused_until_the_freeze_ends(ada, game):
    steps = step(game, "reveal", 2), step(game, "reveal", 3, number=3)
    reply = Page(ada).send(*steps, at=at(game, 1000))
    assert (reply.refusal, reply.receipt["ack"], reply.receipt["lives"]) == ("frozen", 1, 2)
    assert "data-hit" in reply.fragments
    # A reload, which sends both again.
    reloaded = Page(ada)
    assert reloaded.send(*steps, at=at(game, 5999)).refusal == "frozen"
    assert reloaded.send(*steps, at=at(game, 6000)).refusal is None
    game.refresh_from_db()
    assert (game.move_count, game.mines_hit, game.flagged) == (3, 1, False)


@pytest.mark.django_db(transaction=True)
def test_the_winning_move_waits_for_the_freeze_too(ada, game):
    move(game, "reveal", 2, 1000)
    assert game.freeze_left_ms(at(game, 3000)) == 3000
    page = Page(ada)
    assert page.send(step(game, "reveal", 4), at=at(game, 3000)).refusal == "frozen"
    assert page.send(step(game, "flag", 7), at=at(game, 3000)).refusal == "frozen"
    assert page.send(step(game, "reveal", 4), at=at(game, 6000)).receipt["status"] == "won"
    game.refresh_from_db()
    assert game.time_ms == 6000


def lose(game):
    for number, tile in enumerate([2, 7, 12]):
        move(game, "reveal", tile, 1000 + 5000 * number)


@pytest.mark.django_db(transaction=True)
def test_the_replay_plays_on_past_a_mine_and_offers_no_rawvf(client, game):
    move(game, "reveal", 2, 1000)
    for tile in winning_tiles(game):
        move(game, "reveal", tile, 7000)
    disclose(game)
    page = client.get(f"/games/{game.public_id}/").text
    assert 'id="lives-left">2<' in page
    assert 'id="download"' not in page
    moves = client.get(f"/games/{game.public_id}/moves/").json()
    assert moves[1] == [1000, "reveal", 2, 3, [2], "H"]
    assert moves[-1][3] == 0


@pytest.mark.django_db(transaction=True)
def test_a_retry_keeps_the_mines_that_were_hit_and_has_one_life(client, ada, game):
    lose(game)
    assert (game.status, game.lives_left, game.mines_hit) == ("lost", 0, 3)
    disclose(game)
    client.force_login(ada)
    client.post(f"/games/{game.public_id}/retry/")
    retried = Game.objects.get(origin=game.public_id)
    assert retried.tiles == played(("reveal", 2), ("reveal", 7)).tiles
    move(retried, "reveal", 17)
    assert retried.status == "lost"


@pytest.mark.django_db
def test_the_export_tells_of_lives(ada, game):
    lose(game)
    ((exported,),) = export_games(ada, timezone.now())
    assert (exported["lives"], exported["mines_hit"]) == (3, 3)


def test_the_coach_explains_the_last_mine():
    moves = [("reveal", tile, 0) for tile in (0, 2, 7, 12)]
    made = recording.Recording(FIELD, moves, lives=PARTY_LIVES)
    assert advice.explain_loss(made).tile == 12
    assert [guess.number for guess in guesses.find_guesses(made, 0, 60).guesses] == [2, 3, 4]
    assert [each[3] for each in json.loads(gzip.decompress(recording.changes(made)))] == [
        4,
        3,
        2,
        2,
    ]


def test_what_follows_from_a_mine_that_was_hit_is_no_guess():
    field = Minefield.with_mines(GRID, [1, 13, 19])
    moves = [("reveal", tile, 0) for tile in (0, 1, 5)]
    made = recording.Recording(field, moves, lives=PARTY_LIVES)
    assert [guess.number for guess in guesses.find_guesses(made, 0, 60).guesses] == [2]
    assert advice.odds_after(made, 2)[1] == [1]
