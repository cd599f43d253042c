"""A click on a tile that is proved safe shows with no reply, and the server has the last word."""

from random import Random

import pytest
from django.db.models import F
from django.utils import timezone

from contests.parties import hosting
from contests.tests.partying import party_of
from contests.tests.playing import daily_game, race_of
from games import engine, lifecycle, visibility
from games.models import Game
from games.tests.playing import move, started_game, winning_tiles, won_game
from tests.browser.corner import MINE, NUMBER, SAFE, corner_game
from tests.browser.tab import PHONE

TRANSPORTS = pytest.mark.parametrize("sockets", [True, False], ids=["socket", "post"])

# Counts the tiles that close again, and those that open while their move has no answer.
WATCH_TILES = """() => {
    const board = document.getElementById("board");
    const open = () => [...board.querySelectorAll("[role=gridcell]")]
        .map(tile => /^\\d$/.test(tile.dataset.tile) ? tile.dataset.tile : "");
    let before = open(), isClick = false;
    window.seen = {closed: 0, atOnce: 0};
    addEventListener("mouseup", () => { isClick = true; setTimeout(() => isClick = false) }, true);
    new MutationObserver(() => {
        const now = open();
        seen.closed += before.filter((look, tile) => look && look !== now[tile]).length;
        seen.atOnce += isClick && now.some((look, tile) => look && !before[tile]);
        before = now;
    }).observe(board, {subtree: true, childList: true, attributes: true});
}"""
COUNT_NOTES = """() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
}"""


def proved(game, tiles=None):
    """What a click opens, for each tile that is proved safe on the game's board or on another."""
    position = game.position._replace(tiles=tiles or game.tiles)
    return engine.look_ahead(position, game.minefield, engine.Ahead())[1]


def check_ends_as_stored(tab):
    tab.settle()
    game = tab.game()
    stored = visibility.position_seen(game, game.player_id, timezone.now())
    assert tab.tiles() == stored.tiles.replace("H", "F")


def check_opens_with_no_reply(tab, line):
    game = tab.game()
    tile = next(iter(proved(game)[0]))
    line.cut()
    tab.click(tile)
    after = engine.play(game.position, game.minefield, engine.Action.REVEAL, tile)
    assert tab.tiles() == after.tiles
    line.mend()
    check_ends_as_stored(tab)


@pytest.fixture
def offline(visit, ada, network):
    """The corner game on a page that has lost its connection, and the network to mend."""

    def open_page(**options):
        game, line = corner_game(ada), network()
        tab = visit("/play/", ada, via=line, **options)
        line.cut()
        return game, tab, line

    return open_page


def by_mouse(tab, action, tile):
    tab.click(tile, {"reveal": "left", "flag": "right", "chord": "middle"}[action])


def by_touch(tab, action, tile):
    if (action == "flag") != (tab.page.get_attribute("#flag-mode", "aria-pressed") == "true"):
        tab.page.tap("#flag-mode")
    tab.page.touchscreen.tap(*tab.centre(tile))


def by_keyboard(tab, action, tile):
    tab.page.focus("#board")
    for key in ["Control+Home", *["ArrowDown"] * (tile // 9), *["ArrowRight"] * (tile % 9)]:
        tab.page.keyboard.press(key)
    tab.page.keyboard.press("f" if action == "flag" else "Enter")


@pytest.mark.parametrize("make", [by_mouse, by_touch, by_keyboard])
def test_reveals_chords_and_openings_need_no_reply(offline, ada, make):
    ada.long_touch_ms = 800
    ada.save()
    game, tab, line = offline(**PHONE if make is by_touch else {})
    tab.look()
    zero = next(tile for reveal in proved(game) for tile, look in reveal.items() if look == "0")
    position = game.position
    for action, tile in [("flag", MINE), ("chord", NUMBER), ("reveal", zero)]:
        make(tab, action, tile)
        before, position = position, engine.play(position, game.minefield, action, tile)
        assert tab.tiles() == position.tiles != before.tiles
    line.mend()
    check_ends_as_stored(tab)


@TRANSPORTS
def test_each_reply_brings_the_next_tiles_and_so_does_a_reload(visit, ada, network, sockets):
    game, line = started_game(ada, "hard", first=200), network(sockets=sockets)
    tab = visit("/play/", ada, via=line)
    for tile in {tile for reveal in proved(game) for tile in reveal}:
        tab.click(tile)
    tab.settle()
    check_opens_with_no_reply(tab, line)
    tab.page.reload()
    check_opens_with_no_reply(tab, line)


@pytest.mark.parametrize("kind", ["guest", "daily", "race", "party", "challenge"])
def test_every_kind_of_game_has_tiles_ahead(visit, ada, bea, network, kind):
    line = network()
    if kind == "guest":
        tab = visit("/try/?level=medium&mode=no-guess", via=line)
        tab.look()
        tab.click(100)
    elif kind == "daily":
        daily_game(ada)
        tab = visit("/daily/", ada, via=line)
    elif kind == "race":
        tab = visit(race_of(ada, bea)[0].get_absolute_url(), ada, via=line)
    elif kind == "party":
        party, guest = party_of(ada, "Kim")
        hosting.start_round(party)
        tab = visit(party.get_absolute_url(), guest, via=line)
    else:
        recorded = won_game(bea, 60_000, "medium", seed=3)
        tab = visit(f"/games/{recorded.public_id}/challenge/", ada, via=line)
        tab.page.click("#new-game")
    tab.expect("#board [data-tile='0'] >> nth=0").to_be_visible()
    tab.look()
    check_opens_with_no_reply(tab, line)


def test_the_document_does_not_tell_which_tiles_were_sent(offline):
    _, tab, _ = offline()
    assert "data-at=" not in tab.page.content()
    # The cursor has attributes of its own.
    tab.click(NUMBER)
    pressed = []
    for tile in (SAFE, MINE):
        tab.point_at(tile)
        tab.page.mouse.down()
        pressed.append(tab.tile(tile).evaluate("tile => tile.outerHTML"))
        tab.page.mouse.move(0, 0)
        tab.page.mouse.up()
    assert pressed[0] == pressed[1]


def test_the_sound_and_the_words_come_with_the_tile_and_only_once(offline, ada):
    ada.sounds = True
    ada.save()
    _, tab, line = offline()
    tab.page.evaluate(COUNT_NOTES)
    tab.click(SAFE)
    assert (tab.page.text_content("#announcer"), tab.page.evaluate("notes")) == ("1", 1)
    line.mend()
    tab.settle()
    tab.expect("#announcer").to_have_text("Connected again.")
    assert tab.page.evaluate("notes") == 1


def test_nothing_opens_behind_a_guess_until_that_is_answered(offline):
    _, tab, line = offline()
    for tile in (MINE, SAFE):
        tab.click(tile)
    assert tab.tiles()[SAFE] == "."
    line.mend()
    tab.expect_status("lost")
    check_ends_as_stored(tab)


def test_an_opening_with_a_flag_in_it_waits(offline):
    game, tab, line = offline()
    opening = max(proved(game), key=len)
    zeros = [tile for tile, look in opening.items() if look == "0"]
    tab.click(zeros[-1], "right")
    tab.click(zeros[0])
    assert tab.tiles()[zeros[0]] == "."
    line.mend()
    check_ends_as_stored(tab)


def test_the_last_tile_waits_with_the_verdict(visit, ada, network):
    game, line = corner_game(ada), network()
    others = winning_tiles(game)
    move(game, "flag", SAFE)
    for tile in others:
        move(game, "reveal", tile)
    move(game, "flag", SAFE)
    tab = visit("/play/", ada, via=line)
    line.cut()
    tab.click(SAFE)
    assert SAFE in proved(game)[0]
    tab.expect("#board .pressed").to_have_count(1)
    assert tab.tiles()[SAFE] == "."
    tab.expect_status("playing")
    line.mend()
    tab.expect_status("won")
    assert tab.tiles()[SAFE] == "1"


@pytest.mark.parametrize(
    ("elsewhere", "notice"),
    [
        (lambda game: move(game, "flag", SAFE), "another tab"),
        (lambda game: move(game, "reveal", MINE), "This game is over"),
        (lambda game: lifecycle.set_paused(game, True, timezone.now()), "paused"),
        (lambda game: lifecycle.stop(Game.objects.all(), timezone.now()), "has run out"),
        (
            lambda game: Game.objects.update(
                lives=3, frozen_until_ms=900_000, revision=F("revision") + 1
            ),
            "freeze",
        ),
    ],
    ids=["a move", "a loss", "a pause", "the round's end", "a freeze"],
)
def test_a_refusal_closes_the_tile_again_and_says_why(offline, elsewhere, notice):
    game, tab, line = offline()
    tab.click(SAFE)
    assert tab.tiles()[SAFE] == "1"
    elsewhere(game)
    line.mend()
    tab.expect("#notice").to_contain_text(notice)
    check_ends_as_stored(tab)
    assert tab.tiles()[SAFE] != "1"


def careless_move(shown, game, random, may_lose):
    """Mostly sound, and made from what the page shows. Flags are often wrong."""
    around, mines = game.grid.around, game.minefield.mines
    numbers = [tile for tile, look in enumerate(shown) if look in "12345678"]
    edge = sorted({near for tile in numbers for near in around(tile) if shown[near] in ".F"})
    sent = [tile for reveal in proved(game, shown) for tile in reveal]
    chords = [n for n in numbers if [shown[near] for near in around(n)].count("F") == int(shown[n])]
    if not may_lose:
        chords = [
            n for n in chords if all(shown[at] == "F" for at in mines.intersection(around(n)))
        ]
    choices = [
        ("reveal", sent, 10),
        ("reveal", [tile for tile in edge if tile not in mines], 2),
        ("flag", [tile for tile in edge if tile in mines], 4),
        ("flag", sent, 2),
        ("flag", [tile for tile in edge if shown[tile] == "F"], 2),
        ("chord", chords, 3),
    ]
    possible = [choice for choice in choices if choice[1]] or [("reveal", numbers, 1)]
    ((action, tiles, _),) = random.choices(possible, [weight for _, _, weight in possible])
    return action, random.choice(tiles)


@pytest.mark.parametrize("seed", range(4))
def test_no_tile_closes_again_through_delays_cuts_and_wrong_flags(visit, ada, network, seed):
    random = Random(seed)
    game = started_game(ada, "medium", seed=seed, first=120)
    Game.objects.update(lives=1 + seed // 2)
    line = network(rtt=random.uniform(0.05, 0.3), sockets=seed % 2 == 0)
    tab = visit("/play/", ada, via=line)
    tab.page.evaluate(WATCH_TILES)
    for turn in range(6):
        for _ in range(10):
            if (fault := random.random()) < 0.08:
                line.cut()
            elif fault < 0.5:
                line.mend()
            if "X" not in (shown := tab.tiles()):
                by_mouse(tab, *careless_move(shown, game, random, may_lose=turn > 3))
        line.mend()
        check_ends_as_stored(tab)
        if tab.game().is_finished:
            break
    seen = tab.page.evaluate("seen")
    assert seen["closed"] == 0
    assert seen["atOnce"] >= 3
