"""What a watcher gets of a player, and who gets it."""

import asyncio
import re
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.utils import timezone

from accounts import changes, deletion, merging
from games import lifecycle, topics, visibility
from games.kinds import Kind
from games.models import Game
from games.tests import page, playing
from games.visibility import Sight
from games.watching import listing, switch
from games.watching.models import Consent
from games.watching.tests.reading import polled, positions_in, seen_of
from live import hub
from live import topics as live_topics
from live.tests.page import Page, in_a_loop
from tests.cast import make_guest, make_pupil, sign_in

SWITCH, ADAS_PAGE = "/watch/switch/", "/players/ada/watch/"


@pytest.fixture
def shown(ada):
    switch.turn_on(ada, timezone.now())
    return ada


def listed_names(client):
    return re.findall(r'<a data-player="\d+" href="/players/(\w+)/', client.get("/watch/").text)


def test_the_switch_is_off_until_it_is_asked_for_and_a_repeat_changes_nothing(ada, ada_client):
    assert 'id="let-watch"' in (html := ada_client.get("/play/").text)
    assert "watch-link" not in html
    assert "watch-link" not in ada_client.get(f"{SWITCH}?on=on").text
    for _ in range(2):
        assert f'href="{ADAS_PAGE}"' in ada_client.post(SWITCH, {"on": "on"}).text
    assert f'id="watch-link" href="{ADAS_PAGE}"' in ada_client.get("/play/").text
    assert ADAS_PAGE in Client().get("/players/ada/").text
    assert switch.export(ada, timezone.now())["lets_others_watch_since"]
    for _ in range(2):
        assert "watch-link" not in ada_client.post(SWITCH).text
    assert not Consent.objects.exists()


def test_a_guest_and_a_pupil_have_no_switch_and_cannot_be_watched(ada, bea):
    pupil, guest = make_pupil("pia", ada), make_guest()
    for player, path in ((pupil, "/play/"), (guest, "/try/")):
        client = sign_in(Client(), player)
        assert "let-watch" not in client.get(path).text
        assert client.post(SWITCH, {"on": "on"}).status_code in (302, 403)
        assert not Consent.objects.filter(player=player).exists()
        Consent.objects.create(player=player, since=timezone.now())
        playing.started_game(player)
        assert seen_of(player, client) == seen_of(bea)
        assert client.get(f"/players/{player.username}/watch/").status_code == 404
    assert listed_names(Client()) == []


@pytest.mark.parametrize("who", ["stranger", "guest", "member", "banned", "pupil"])
@pytest.mark.parametrize("members_only", [False, True])
def test_who_may_watch(shown, bea, settings, who, members_only):
    game, client = playing.started_game(shown), Client()
    viewers = {"guest": make_guest(), "member": bea, "banned": bea, "pupil": make_pupil("pia", bea)}
    if who in viewers:
        sign_in(client, viewers[who])
    if who == "banned":
        changes.ban(bea)
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = members_only, True
    may = not members_only or who in ("member", "pupil")
    assert (game.tiles in client.get(ADAS_PAGE).text) == may
    assert (listed_names(client) == ["ada"]) == may
    assert ("watch-now" in Client().get("/").text) == (not members_only)
    own = topics.of_player(shown.pk)
    for topic in (own, live_topics.count_of(own), listing.LIST, listing.LINE):
        assert bool(polled(topic, client)) == may


def test_nothing_shows_until_the_switch_is_on_nor_after_a_ban_or_a_deletion(ada, bea, client):
    game, nothing = playing.started_game(ada), polled("watch.999999")
    assert seen_of(ada) == nothing
    assert game.public_id not in client.get(ADAS_PAGE).text
    for player in (ada, bea):
        switch.turn_on(player, timezone.now())
    assert positions_in(seen_of(ada)) == [game.tiles]
    changes.ban(ada)
    deletion.mark_deleted(bea)
    assert seen_of(ada) == seen_of(bea) == nothing
    assert client.get(ADAS_PAGE).status_code == 404
    changes.unban(ada)
    assert seen_of(ada) == nothing


@pytest.mark.parametrize(
    "name", ["watch.0", "watch.01", "watch.-1", "watch.x", "watch." + "9" * 40]
)
def test_a_topic_has_one_spelling(db, name):
    assert polled(name) is polled(live_topics.count_of(name)) is None


def test_a_game_in_progress_shows_the_same_wherever_its_mines_are(shown, client):
    game = playing.started_game(shown, "hard")
    playing.move(game, "flag", last := game.tiles.rindex("."))

    def seen():
        pages = [seen_of(shown), client.get(ADAS_PAGE).text, client.get("/watch/").text]
        return re.sub(r'data-clock="\d+"|name="csrf\w+" value="\w+"', "", "".join(pages))

    before = seen()
    assert f'data-last="{last}" data-mines-left="98"' in before
    assert "data-ahead" not in before
    Game.objects.update(mines=game.mines[::-1], bbbv=1)
    assert seen() == before


def test_the_list_has_the_game_in_progress_though_a_guests_is_newer(shown):
    game, guest = playing.started_game(shown), make_guest()
    playing.won_game(guest, 12_345)
    merging.promise(guest, shown)
    merging.merge(guest, shown)
    assert [each.game for each in listing.listed(timezone.now())] == [game]


def test_a_paused_board_is_hidden(shown, client):
    game = playing.started_game(shown)
    playing.move(game, "flag", game.tiles.index("."))
    lifecycle.set_paused(game, True, timezone.now())
    assert positions_in(html := seen_of(shown)) == ["." * 81]
    assert 'data-last="" data-mines-left="10" data-paused' in html
    board = client.get(ADAS_PAGE).text.partition('id="samples"')[0]
    assert set(re.findall(r'data-tile="(\w+)"', board)) == {"hidden"}


def test_the_verdict_leads_to_the_replay_and_the_next_game_follows(shown):
    won = playing.won_game(shown, 12_345)
    assert "Cleared in 12.345 s" in (html := seen_of(shown))
    assert f'href="/games/{won.public_id}/"' in html
    following = playing.new_game(shown, "medium")
    assert f'data-game="{following.public_id}" data-status="ready"' in seen_of(shown)


def test_a_loss_shows_the_mine_that_was_hit_and_no_other(shown, client):
    lost = playing.lost_game(shown)
    assert positions_in(seen_of(shown)) == [lost.tiles]
    assert (lost.tiles.count("X"), lost.tiles.count("*")) == (1, 0)
    assert 'data-tile="mine"' not in client.get(ADAS_PAGE).text


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind != Kind.SOLO])
def test_only_solo_games_are_shown(shown, kind):
    game = playing.started_game(shown)
    Game.objects.update(kind=kind)
    game.refresh_from_db()
    assert positions_in(seen_of(shown)) == []
    seen = visibility.sight(game, None, timezone.now(), is_shown=True)
    assert seen is (Sight.POSITION if kind == Kind.RACE else Sight.NOTHING)


def test_the_list_has_those_who_are_here(ada, bea, client, django_capture_on_commit_callbacks):
    long_ago = timezone.now() - 2 * listing.LISTED_FOR
    switch.turn_on(ada, long_ago)
    game = playing.started_game(ada, at=long_ago)
    playing.started_game(bea)
    assert listed_names(client) == []
    assert "watch-now" not in client.get("/").text
    playing.move(game, "flag", game.tiles.index("."))
    assert listed_names(client) == ["ada"]
    with django_capture_on_commit_callbacks(execute=True):
        switch.turn_on(bea, timezone.now())
    assert all("Watch 2 players live" in client.get(path).text for path in ("/", "/races/"))
    assert listing.listed(timezone.now() + listing.LISTED_FOR + timedelta(seconds=1)) == []


def test_a_full_game_says_its_limit(shown, client, monkeypatch):
    monkeypatch.setattr(hub, "audience", lambda topic: 2000)
    assert (response := client.get(ADAS_PAGE)).status_code == 429
    assert "The limit is 2000 watchers" in response.text


@pytest.fixture
def hand(transactional_db, shown, monkeypatch):
    monkeypatch.setattr(hub, "RESYNC_SECONDS", 3600)
    return page.Page(shown)


async def see(viewer, text):
    while text not in (html := "".join((await viewer.hear()).values())):
        pass
    return html


@pytest.mark.parametrize("end", [switch.turn_off, changes.ban])
@in_a_loop
async def test_each_step_is_pushed_and_so_is_the_end_of_the_view(hand, shown, end):
    topic = topics.of_player(shown.pk)
    watcher, own = Page(topic), Page(live_topics.count_of(topic))
    await asyncio.gather(see(watcher, "No game yet"), see(own, "1 watching"))
    await hand.ask(page.new("g", "hard"))
    await see(watcher, 'data-status="ready"')
    await hand.ask({"game": "g", "action": "reveal", "tile": 7, "number": 1})
    game = await Game.objects.aget()
    assert positions_in(await see(watcher, 'data-last="7"')) == [game.tiles]
    await hand.ask({"game": "g", "action": "pause"})
    await see(watcher, "data-paused")
    await sync_to_async(end)(shown)
    assert positions_in(await see(watcher, "not letting others watch")) == []
    await see(own, "data-off")
