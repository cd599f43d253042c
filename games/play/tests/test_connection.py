from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import engine
from games.models import Game, Move
from games.solver import service
from games.tests.page import Page, new, step
from games.tests.playing import (
    lost_game,
    move,
    new_game,
    started_game,
    winning_tiles,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def page(ada):
    return Page(ada)


@pytest.fixture
def game(ada):
    return started_game(ada, "hard")


def hidden(game):
    return [tile for tile, look in enumerate(game.tiles) if look == "."]


def stored(game):
    return Game.objects.get(pk=game.pk)


def test_a_new_game_and_its_first_click_can_travel_together(page, ada):
    click = {"game": "p-1", "action": "reveal", "tile": 40, "number": 1}
    reply = page.send(new("p-1"), click)
    game = ada.games.get()
    assert (reply.receipt["ack"], reply.receipt["game"]["id"]) == (2, game.public_id)
    assert (game.status, game.tiles[40], game.time_ms) == ("playing", "0", 0)


def test_flags_before_the_first_reveal_lay_no_mines_and_start_no_clock(page, ada):
    game = new_game(ada)
    page.send(step(game, "flag", 3), step(game, "reveal", 3, 2), step(game, "chord", 4, 3))
    game = stored(game)
    assert (game.status, game.mines, game.started_at, game.tiles[3]) == ("ready", "", None, "F")


def test_a_move_is_answered_with_only_what_changed(page, game):
    reply = page.send(step(game, "flag", hidden(game)[0]))
    assert reply.fragments.count("gridcell") == 1
    assert 'data-tile="flag"' in reply.fragments


def test_a_no_guess_board_is_dealt_between_the_commands_of_one_message(page, ada):
    def click(action, tile, number):
        return {"game": "p-1", "action": action, "tile": tile, "number": number}

    clicks = click("flag", 0, 1), click("reveal", 0, 2), click("reveal", 200, 3)
    reply = page.send(new("p-1", "hard", mode="no-guess"), *clicks, click("flag", 0, 4))
    game = ada.games.get()
    assert (reply.receipt["ack"], reply.refusal, reply.has_whole_board) == (5, None, True)
    assert (game.move_count, game.tiles[200], game.time_ms) == (4, "0", 0)


def test_a_board_that_cannot_be_dealt_is_refused_and_the_game_waits(page, ada, monkeypatch):
    async def fail(*_):
        raise service.SolverError("No luck.")

    monkeypatch.setattr(service, "deal_no_guess", fail)
    click = {"game": "p-1", "action": "reveal", "tile": 40, "number": 1}
    reply = page.send(new("p-1", mode="no-guess"), click)
    assert (reply.receipt["ack"], reply.refusal, reply.receipt["status"]) == (
        1,
        "no-board",
        "ready",
    )


def test_mines_dealt_for_one_game_never_go_to_another_with_its_handle(page, ada, monkeypatch):
    other, levels = Page(ada), []

    async def deal_while_replacing(level, tile, _):
        if not levels:
            await other.ask(new("q-1"), new("p-1", "hard", mode="no-guess"))
        levels.append(level.slug)
        return engine.deal(level, tile, Random(1))

    monkeypatch.setattr(service, "deal_no_guess", deal_while_replacing)
    click = {"game": "p-1", "action": "reveal", "tile": 40, "number": 1}
    page.send(new("p-1", mode="no-guess"), click)
    assert (levels, ada.games.get().mines.count("*")) == (["easy", "hard"], 99)


def test_replies_are_the_same_wherever_the_hidden_mines_lie(ada, bea):
    level, replies = engine.custom_level(9, 9, 10), []
    for player, last_mine in ((ada, 70), (bea, 80)):
        minefield = engine.Minefield.with_mines(level.grid, [*range(27, 36), last_mine])
        game, page = started_game(player, level, minefield=minefield), Page(player)
        whole, flagged = page.send(), page.send(step(game, "flag", 70))
        assert whole.has_whole_board
        replies.append((whole.fragments, flagged.fragments, sorted(whole.receipt["game"])))
    assert replies[0] == replies[1]


def test_a_resend_is_acknowledged_and_not_made_twice(page, game, ada):
    flag = step(game, "flag", hidden(game)[0])
    page.send(flag)
    reply = Page(ada).send(flag)
    assert (reply.receipt["ack"], reply.refusal, reply.has_whole_board) == (1, None, True)
    assert stored(game).tiles.count("F") == 1


@pytest.mark.parametrize("number", [0, 1, 3])
def test_a_move_out_of_turn_gets_the_whole_board_and_the_count(page, game, number):
    reply = page.send(step(game, "flag", hidden(game)[0], number))
    assert (reply.refusal, reply.receipt["count"], reply.has_whole_board) == (
        "out-of-turn",
        1,
        True,
    )
    assert stored(game).tiles == game.tiles


def test_steps_behind_a_refused_one_are_not_made(page, game):
    first, second = hidden(game)[:2]
    reply = page.send(
        step(game, "flag", first, 2), step(game, "flag", 480, 3), step(game, "flag", second, 3)
    )
    assert (reply.receipt["ack"], reply.refusal) == (1, "off-board")
    assert stored(game).move_count == 2


def test_two_connections_take_turns_without_undoing_each_other(page, game, ada):
    first, second, third = hidden(game)[:3]
    page.send(step(game, "flag", first, 2))
    Page(ada).send(step(game, "flag", second, 3))
    assert page.send(step(game, "flag", third, 3)).refusal == "out-of-turn"
    assert page.send(step(game, "flag", third, 4)).refusal is None
    assert stored(game).tiles.count("F") == 3


def test_another_players_game_cannot_be_moved_in_or_seen(game, bea):
    for reply in (Page(bea).send(step(game, "flag", 400)), Page(bea).send(game=game.handle)):
        assert reply.receipt["game"] is None
        assert "gridcell" not in reply.fragments
    assert stored(game).move_count == 1


def test_a_finished_game_takes_no_move(page, ada):
    game = lost_game(ada)
    assert page.send(step(game, "flag", hidden(game)[0])).refusal == "over"
    assert stored(game).move_count == game.move_count


def test_a_late_move_of_an_old_game_does_not_touch_the_new_one(page, game, ada):
    page.send(new("p-1", "hard"))
    assert page.send(step(game, "flag", 400, number=1)).refusal == "gone"
    assert ada.games.get(handle="p-1").move_count == 0


def test_a_late_copy_of_new_game_does_not_replace_a_newer_game(page, ada):
    page.send(new("p-1"), new("p-2"))
    Page(ada).send(new("p-1"))
    Page(ada).send(new("p-2"))
    assert [game.handle for game in ada.games.all()] == ["p-2"]


def test_new_game_abandons_a_started_game_and_deletes_an_untouched_one(page, game, ada):
    page.send(new("p-1"), new("p-2"))
    assert sorted(ada.games.values_list("status", flat=True)) == ["abandoned", "ready"]


def test_an_impossible_board_leaves_the_game_in_progress(page, game):
    reply = page.send(new("p-1", "custom", width="5", height="5", mines="17"))
    assert "from 1 to 16 mines" in reply.receipt["refusal"]["text"]
    assert reply.receipt["game"]["id"] == game.public_id
    assert stored(game).status == "playing"


def test_an_impossible_board_does_not_bring_back_a_finished_game(page, ada):
    lost_game(ada)
    reply = page.send(new("p-1", "custom", width="5", height="5", mines="17"))
    assert (reply.refusal, reply.receipt["status"]) == ("bad-board", "idle")


def test_the_winning_move_sent_twice_with_a_made_up_time_gives_one_score(page, ada):
    game = started_game(ada)
    *rest, last = winning_tiles(game)
    for tile in rest:
        move(game, "reveal", tile, 1000)
    win = step(game, "reveal", last) | {"ms": 1, "time": 1}
    reply = page.send(win, at=game.started_at + timedelta(milliseconds=12_345))
    Page(ada).send(win)
    assert "Congratulations" in reply.fragments
    assert "12.345" in reply.fragments
    assert [score.time_ms for score in ada.scores.all()] == [12_345]


def test_a_moves_time_is_never_before_the_previous_ones(page, game):
    for number, seconds in ((2, 9), (3, 4)):
        page.send(step(game, "flag", 400, number), at=game.started_at + timedelta(seconds=seconds))
    assert [made.ms for made in game.moves.order_by("number")] == [0, 9000, 9000]


def test_a_pause_hides_the_board_stops_the_clock_and_unranks_the_game(page, game):
    def at(seconds):
        return game.started_at + timedelta(seconds=seconds)

    paused = page.send({"game": game.handle, "action": "pause"}, at=at(5))
    assert paused.fragments.count('data-tile="hidden"') == 480
    assert page.send(step(game, "flag", 400), at=at(6)).refusal == "paused"
    page.send({"game": game.handle, "action": "resume"}, step(game, "flag", 400), at=at(60))
    assert (stored(game).time_ms, stored(game).ranked) == (5000, False)


def test_a_page_that_shows_the_stored_game_is_sent_no_board(page, game):
    stamp = page.send().receipt["stamp"]
    assert page.send(game=game.handle, stamp=stamp).fragments == ""
    move(game, "flag", 400)
    assert page.send(game=game.handle, stamp=stamp).has_whole_board


def test_moves_past_a_burst_wait_and_are_then_made(page, game):
    now = timezone.now()
    flags = [step(game, "flag", 400, number) for number in range(2, 303)]
    for start in (0, 100, 200):
        assert page.send(*flags[start : start + 100], at=now).refusal is None
    refusal = page.send(flags[300], at=now).receipt["refusal"]
    assert "30 moves a second" in refusal["text"]
    later = now + timedelta(milliseconds=refusal["wait"] + 1)
    assert page.send(flags[300], at=later).receipt["count"] == 302


def test_new_games_past_a_burst_wait_whichever_connection_asks(page, ada):
    now = timezone.now()
    assert page.send(*(new(f"p-{n}") for n in range(30)), at=now).refusal is None
    assert "3 new games a second" in Page(ada).send(new("q-1"), at=now).receipt["refusal"]["text"]
    assert Page(ada).send(new("q-1"), at=now + timedelta(seconds=0.34)).refusal is None


def test_a_game_takes_20_moves_for_each_tile(page, ada):
    game = started_game(ada)
    Game.objects.update(move_count=20 * 81 - 1)
    reply = page.send(step(game, "flag", 80, 1620), step(game, "flag", 80, 1621))
    assert reply.receipt["ack"] == 1
    assert "limit of 1620 moves" in reply.receipt["refusal"]["text"]


@pytest.mark.parametrize("seed", range(8))
def test_replaying_a_stored_game_gives_its_stored_state(page, ada, seed):
    random = Random(seed)
    game = started_game(ada, random.choice(list(engine.LEVELS)), seed=seed)
    for _ in range(120):
        action, tile = random.choice(list(engine.Action)), random.randrange(game.grid.size)
        if action != "reveal" or game.mines[tile] != "*" or random.random() < 0.1:
            (page if random.random() < 0.8 else Page(ada)).send(step(game, action, tile))
            game = stored(game)
    place, made = game.grid.place, Move.objects.order_by("number")
    board = engine.replay(
        width=game.width,
        height=game.height,
        mines=map(place, game.minefield.mines),
        moves=[(one.action, *place(one.tile)) for one in made],
    )
    assert (board.position.tiles, board.status, board.bbbv) == (game.tiles, game.status, game.bbbv)
    assert [one.number for one in made] == list(range(1, game.move_count + 1))


def test_new_game_gives_up_only_the_moves_that_its_page_has_seen(page, game):
    def restart(count):
        return new("p-1") | {"seen": {"game": game.handle, "count": count}}

    reply = page.send(step(game, "flag", hidden(game)[0]), restart(1))
    assert (reply.refusal, reply.receipt["ack"]) == ("unseen-moves", 1)
    assert (stored(game).status, stored(game).move_count) == ("playing", 2)
    assert page.send(restart("2")).refusal == "malformed"
    # Sent again after a lost reply, it is not mistaken for an old page's.
    click = {"game": "p-1", "action": "reveal", "tile": 40, "number": 1}
    for _ in range(2):
        assert page.send(restart(2), click).refusal is None
    assert stored(game).status == "abandoned"


def test_a_reply_brings_ahead_only_the_tiles_that_the_page_lacks(page, game):
    whole = page.send()
    assert "data-at" in whole.ahead
    assert page.send(step(game, "flag", 400)).ahead == ""
    assert page.send({"game": game.handle, "action": "pause"}).ahead == ""
    assert page.send({"game": game.handle, "action": "resume"}).ahead == whole.ahead
