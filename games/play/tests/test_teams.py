"""Several players on one board."""

import asyncio
import json
import re
from html import unescape
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from games import engine, teams, topics
from games.choice import Choice
from games.models import Game, Move
from games.play import commands
from games.refusals import Refusal
from games.tests.boards import PROVEN_MINE, PROVEN_SAFE, UNKNOWN_MINE, UNKNOWN_SAFE
from games.tests.page import Page, message, new, step
from games.tests.playing import new_game
from games.tests.teaming import act, answer, clear, team_game
from live.topics import snapshot
from tests.cast import make_player

pytestmark = pytest.mark.django_db

# On PROVABLE: a 1 above PROVEN_MINE, whose other hidden neighbours are LEFT and PROVEN_SAFE.
ONE, LEFT, OTHER_MINE = 6, 10, 13


def replayed(game):
    made = game.moves.order_by("number")
    return engine.replay(
        width=game.width,
        height=game.height,
        mines=map(game.grid.place, game.minefield.mines),
        moves=[(move.action, *game.grid.place(move.tile)) for move in made],
        lives=game.lives,
    ).position.tiles


def pushed(topic):
    text = re.match("<p>(.*?)</p>", snapshot(topic))[1]
    return json.loads(unescape(text)) if text else None


def test_two_who_flag_one_tile_leave_one_flag_and_two_who_lift_it_leave_none(ada, bea):
    game = team_game(ada, bea)
    for player in (ada, bea):
        act(game, player, "flag", PROVEN_MINE)
    assert game.tiles[PROVEN_MINE] == "F"
    assert [each.share.flags for each in game.team()] == [1, 0]
    for player in (bea, ada):
        act(game, player, "flag", PROVEN_MINE, flags=[PROVEN_MINE])
    assert game.tiles[PROVEN_MINE] == "."
    assert replayed(game) == game.tiles


@pytest.mark.parametrize("action", ["reveal", "flag", "chord"])
def test_a_move_on_a_tile_that_another_has_just_opened_does_nothing(ada, bea, action):
    game = team_game(ada, bea)
    # With this wrong flag, a chord on the tile would open a mine.
    act(game, ada, "flag", UNKNOWN_SAFE)
    act(game, ada, "reveal", LEFT)
    before = game.tiles
    assert act(game, bea, action, LEFT).receipt["ack"] == 1
    assert game.tiles == before == replayed(game)


def test_a_flag_that_arrives_with_a_chord_does_not_count(ada, bea):
    game = team_game(ada, bea, lives=1)
    act(game, ada, "flag", LEFT)
    act(game, bea, "chord", ONE)
    assert (game.status, game.tiles[PROVEN_MINE]) == ("playing", ".")
    assert replayed(game) == game.tiles


def test_a_chord_opens_what_it_was_meant_to_beside_a_flag_that_has_just_come(
    transactional_db, ada, bea
):
    game = team_game(ada, bea)
    act(game, bea, "flag", PROVEN_MINE)
    act(game, ada, "flag", LEFT)
    reply = Page(bea).send(step(game, "chord", ONE, number=2) | {"flags": [PROVEN_MINE]})
    game.refresh_from_db()
    assert game.tiles[LEFT : PROVEN_SAFE + 1] == "FF2"
    assert reply.receipt["count"] == 2
    assert replayed(game) == game.tiles


def test_a_chord_does_nothing_if_its_flag_has_just_been_lifted(ada, bea):
    game = team_game(ada, bea, lives=1)
    act(game, bea, "flag", LEFT)
    act(game, ada, "flag", LEFT, flags=[LEFT])
    act(game, bea, "chord", ONE, flags=[LEFT])
    assert game.tiles[LEFT : PROVEN_SAFE + 1] == "..."


def test_a_click_on_a_flag_that_has_just_been_lifted_opens_nothing(ada, bea):
    game = team_game(ada, bea, lives=1)
    act(game, bea, "flag", PROVEN_MINE)
    act(game, ada, "flag", PROVEN_MINE, flags=[PROVEN_MINE])
    act(game, bea, "reveal", PROVEN_MINE, flags=[PROVEN_MINE])
    assert (game.status, game.tiles[PROVEN_MINE]) == ("playing", ".")
    assert replayed(game) == game.tiles


def test_of_two_first_clicks_the_later_risks_nothing(ada, bea):
    game = team_game(ada, bea, lives=1)
    act(game, bea, "reveal", UNKNOWN_MINE, blind=True)
    assert (game.status, game.tiles[UNKNOWN_MINE]) == ("playing", ".")


def test_the_team_shares_its_lives_and_nobody_is_frozen(ada, bea):
    game = team_game(ada, bea)
    act(game, ada, "reveal", PROVEN_MINE)
    assert act(game, bea, "reveal", PROVEN_MINE).receipt["lives"] == 2
    assert act(game, bea, "reveal", OTHER_MINE).receipt["lives"] == 1
    reply = act(game, bea, "reveal", UNKNOWN_MINE)
    assert "The team ran out of lives" in reply.fragments
    assert [each.share.mines_hit for each in game.team()] == [1, 2]


def test_a_win_is_shared_out_and_ranks_nobody(ada, bea):
    game = clear(team_game(ada, bea), bea, ada)
    assert sum(each.share.opened for each in game.team()) == 20
    assert sum(each.percent for each in game.team()) == 100
    assert game.authors().startswith("ABA")
    assert not hasattr(game, "score")
    assert not ada.games.on_record()


def test_a_repeated_move_is_acknowledged_and_another_tabs_is_refused(ada, bea):
    game = team_game(ada, bea)
    act(game, ada, "flag", PROVEN_MINE)
    act(game, bea, "flag", PROVEN_MINE)
    act(game, ada, "flag", PROVEN_MINE, flags=[PROVEN_MINE])
    assert act(game, bea, "flag", PROVEN_MINE, number=1).receipt["ack"] == 1
    assert act(game, bea, "flag", OTHER_MINE, number=1).refusal == "out-of-turn"
    assert (game.move_count, game.tiles.count("F")) == (4, 0)


def test_only_participants_move_or_are_shown_anything(ada, bea):
    game, cyd = team_game(ada, bea), make_player("cyd")
    new_game(ada)
    old_topic = topics.of(game)
    assert pushed(old_topic)["tiles"] == game.tiles
    teams.set_players(game, {bea.pk: "bea"})
    for outsider in (ada, cyd):
        reply = act(game, outsider, "reveal", PROVEN_SAFE)
        assert (reply.refusal, reply.receipt["game"]) == ("gone", None)
        assert answer(outsider, game=game.handle).receipt["game"] is None
    assert game.move_count == 1
    assert pushed(old_topic) is pushed(f"team.{game.public_id}") is None
    assert pushed(answer(bea, game=game.handle).receipt["team"]["topic"])["tiles"] == game.tiles


def test_a_snapshot_holds_proved_tiles_and_no_mine(ada, bea):
    game = team_game(ada, bea)
    ahead = {int(at) for at in re.findall(r'data-at="(\d+)"', snapshot(topics.of(game)))}
    assert PROVEN_SAFE in ahead
    assert not ahead & {UNKNOWN_SAFE, *game.minefield.mines}
    assert "*" not in pushed(topics.of(game))["tiles"]


def test_whoever_returns_has_their_seat_and_one_who_never_moved_gives_it_up(ada, bea):
    game, cyd = team_game(ada, bea), make_player("cyd")
    teams.set_players(game, {cyd.pk: "cyd"})
    teams.set_players(game, {cyd.pk: "cyd", ada.pk: "ada"})
    assert [(each.mark, str(each)) for each in game.team()] == [("A", "ada"), ("B", "cyd")]
    assert act(game, ada, "flag", PROVEN_MINE).receipt["count"] == 2


def test_a_board_has_a_limit_of_seats(ada, bea, monkeypatch):
    monkeypatch.setattr("games.limits.SEATS", 1)
    game = team_game(ada)
    teams.set_players(game, {bea.pk: "bea"})
    assert [each.player for each in game.team()] == [ada]


@pytest.mark.parametrize("flags", [None, "1", [True], [[1]], list(range(10))])
def test_a_shared_move_must_say_which_flags_it_saw(flags):
    sent = {"game": "team-1", "action": "flag", "tile": 1, "number": 1, "flags": flags}
    with pytest.raises(Refusal, match="flags"):
        commands.parse(message(sent))


def test_a_page_cannot_name_its_own_game_as_a_shared_one():
    with pytest.raises(Refusal, match="game"):
        commands.parse(message(new("team-1")))


@pytest.mark.parametrize("mode", ["classic", "no-guess"])
def test_ten_who_move_at_once_are_each_stored_once(transactional_db, mode):
    players = [make_player(f"p{n}") for n in range(10)]
    names = {player.pk: player.username for player in players}
    game = teams.start(names, Choice(engine.LEVELS["hard"], mode), 3, timezone.now())

    async def play(page, seat):
        sent = {"game": game.handle, "flags": []}
        first = sent | {"action": "reveal", "tile": 48 * seat, "number": 1, "blind": True}
        while (await page.ask(first)).refusal == "board-waits":
            pass
        for number in range(2, 8):
            reply = await page.ask(sent | {"action": "flag", "tile": number, "number": number})
            assert (reply.refusal, reply.receipt["count"]) == (None, number)

    async def all_play(pages):
        await asyncio.gather(*(play(page, seat) for seat, page in enumerate(pages)))

    async_to_sync(all_play)([Page(player) for player in players])
    game.refresh_from_db()
    assert (game.move_count, game.mines_hit) == (70, 0)
    assert sum(each.share.opened > 0 for each in game.team()) == 1
    assert replayed(game) == game.tiles


class LaggingPage:
    """A page whose messages and news are delayed, repeated, lost and overtaken."""

    def __init__(self, player, game, random):
        self.player, self.game, self.random = player, game, random
        self.outbox, self.news, self.acknowledged, self.made = [], [], [], 0
        receipt = answer(player, game=game.handle).receipt
        self.state, self.made = receipt["team"], receipt["count"]

    def move(self):
        """It clicks only safe tiles and flags, chords only on true flags, but flags anything."""
        tiles, grid, mines = self.state["tiles"], self.game.grid, self.game.minefield.mines
        tile = self.random.randrange(grid.size)
        flags = [near for near in grid.around(tile) if tiles[near] == "F"]
        if tiles[tile].isdigit():
            sent = {"action": "chord", "flags": flags if mines.issuperset(flags) else []}
        elif tiles[tile] == "F" and self.random.random() < 0.3:
            sent = {"action": "reveal", "flags": [tile]}
        elif tile in mines or tiles[tile] == "F" or self.random.random() < 0.4:
            sent = {"action": "flag", "flags": [tile] if tiles[tile] == "F" else []}
        else:
            sent = {"action": "reveal", "flags": []}
        self.made += 1
        self.outbox.append(sent | {"game": self.game.handle, "tile": tile, "number": self.made})

    def send(self, is_reliable=False):
        steps = self.outbox if is_reliable else self.outbox[: self.random.randint(1, 4)]
        if not steps:
            return
        reply = answer(self.player, *steps)
        assert reply.refusal in (None, "over")
        if is_reliable or self.random.random() < 0.7:
            done = reply.receipt.get("ack", 0)
            self.acknowledged += steps[:done]
            self.outbox = [] if reply.refusal else self.outbox[done:]
            self.news.append(reply.receipt["team"])

    def be_pushed(self):
        self.news.append(pushed(self.state["topic"]))

    def hear(self):
        if self.news:
            told = self.news.pop(self.random.randrange(len(self.news)))
            self.state = max(self.state, told, key=lambda state: state["revision"])


@pytest.mark.parametrize("seed", range(12))
def test_any_interleaving_gives_every_page_the_same_board(seed):
    random = Random(seed)
    players = [make_player(f"p{n}") for n in range(random.randint(2, 5))]
    minefield = engine.deal(engine.custom_level(6, 6, 7), 0, random)
    game = team_game(*players, minefield=minefield, lives=1)
    pages = [LaggingPage(player, game, random) for player in players]
    for _ in range(500):
        page = random.choice(pages)
        random.choices([page.move, page.send, page.be_pushed, page.hear], [4, 2, 1, 3])[0]()
    for page in pages:
        page.send(is_reliable=True)
    game = Game.objects.get(pk=game.pk)

    for seat, page in enumerate(pages):
        page.be_pushed()
        while page.news:
            page.hear()
        assert page.state["tiles"] == game.tiles
        stored = Move.objects.filter(author=seat, number__gt=1).exclude(author_number=None)
        assert list(stored.order_by("number").values_list("author_number", "tile")) == [
            (sent["number"], sent["tile"]) for sent in page.acknowledged
        ]
    assert game.status != "lost"
    assert replayed(game) == game.tiles
    assert sum(each.share.opened for each in game.team()) == game.position.opened
