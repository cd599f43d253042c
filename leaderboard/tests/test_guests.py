"""A guest, from the first move to an account or the pruning, through every app."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import deletion, guests, merging
from accounts.models import Player
from games.models import Game, Move
from games.tests import playing
from games.tests.page import Page, Reply, message, new, step
from leaderboard import scores
from leaderboard.models import Score, Tally
from leaderboard.moderation.queue import queue_size
from leaderboard.rankings.ranking import all_time
from tests.cast import PASSWORD, claim_guest, make_guest, make_player, sign_in

pytestmark = pytest.mark.django_db

FIRST_TAP = (new("page-1"), {"game": "page-1", "action": "reveal", "tile": 40, "number": 1})
SIGN_UP = {"username": "cy1", "email": "cy@example.org", "password1": PASSWORD}
SIGN_UP["password2"] = PASSWORD


@pytest.fixture
def guest(client):
    sign_in(client, guest := make_guest())
    return guest


def send(client, *steps, player=guests.PAGE_ID, **options):
    text = message(*steps, player=player)
    return Reply.read(client.post("/play/steps/", {"message": text}, **options).text)


def enter(client, name="ada"):
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302
    claim_guest(client)


def ranked():
    return [(each.name, each.time_ms) for each in all_time("easy", "classic").top(timezone.now())]


def test_only_the_first_move_stores_anything(transactional_db, client, ada):
    assert 'id="try"' in client.get("/").text
    assert 'id="board"' in client.get("/try/?level=hard").text
    assert send(client).receipt["status"] == "idle"
    assert send(client, FIRST_TAP[1]).refusal == "gone"
    # The page of a player who has signed out.
    assert send(client, *FIRST_TAP, player=ada.pk).refusal == "signed-out"
    assert (Player.everyone.count(), Session.objects.count()) == (1, 0)

    for _ in ("sent", "sent again"):
        assert send(client, *FIRST_TAP).receipt["count"] == 1
    game = Game.objects.get()
    assert (game.player.is_guest, game.tiles[40]) == (True, "0")
    assert game.public_id in client.get("/try/").text
    assert client.session.get_expiry_age() == guests.KEPT_FOR.total_seconds()
    assert "data-mark-tile" in client.post("/play/hint/", {"game": game.public_id}).text

    enter(client)
    assert send(client, step(game, "flag", 0)).refusal == "signed-out"
    assert client.get("/try/?level=hard")["Location"] == "/play/?level=hard"


def test_an_address_has_a_limit_of_new_guests(transactional_db, limits, monkeypatch):
    monkeypatch.setattr(limits.NEW_GUESTS, "most", 2)
    first, second, third = Client(), Client(), Client()
    assert [send(each, *FIRST_TAP).refusal for each in (first, second)] == [None, None]
    assert "Too many new guests" in send(third, *FIRST_TAP).receipt["refusal"]["text"]
    assert (Player.everyone.count(), Session.objects.count()) == (2, 2)
    assert send(first, new("page-2")).refusal is None
    assert send(third, *FIRST_TAP, REMOTE_ADDR="192.0.2.7").refusal is None


@pytest.mark.parametrize("setting", [{"SWEEPER_GUESTS": False}, {"SWEEPER_MEMBERS_ONLY": True}])
def test_a_site_without_guests_refuses_them_but_keeps_their_games(
    transactional_db, client, guest, ada, settings, setting
):
    game = playing.won_game(guest)
    setattr(settings, *next(iter(setting.items())))
    assert 'id="try"' not in client.get("/").text
    assert client.get("/try/")["Location"] == "/?next=/try/"
    posted = client.post("/play/steps/", {"message": message(*FIRST_TAP, player=0)})
    assert posted.status_code in (302, 401) or "for members" in posted.text
    enter(client)
    assert ada.games.get() == game


def test_a_guest_is_in_no_list_and_is_told_the_rank_that_a_win_would_have(client, guest):
    for time_ms in (10_000, 15_000, 20_000, 25_000):
        playing.won_game(make_player(f"p{time_ms}"), time_ms)
    before = ranked()
    game, rushed = playing.won_game(guest, 20_000), playing.won_game(guest, 200)
    said = " ".join(re.sub("<.*?>", "", client.get(f"/games/{game}/result/").text).split())
    assert "That would be 4th. Sign up to keep it." in said
    assert "That would be" not in client.get(f"/games/{rushed}/result/").text
    replay = client.get(f"/games/{game}/").text
    assert "Guest" in replay
    assert guest.username not in replay

    assert (ranked(), queue_size(), Player.objects.count()) == (before, 0, 4)
    assert client.get(f"/players/{guest.username}/").status_code == 404
    client.force_login(make_player("root", is_staff=True, is_superuser=True))
    playing.won_game(other := make_guest())
    for path in ("accounts/player", "games/game", "leaderboard/score"):
        assert other.username not in client.get(f"/admin/{path}/").text


def test_signing_up_moves_all_and_a_win_counts_if_it_would_have(client, guest):
    client.post("/accounts/preferences/", {"changed": "theme", "theme": "dark", "player": 0})
    assert 'data-theme="dark"' in client.get("/leaderboard/").text
    for _ in range(10):
        playing.lost_game(guest)
    fair, rushed = playing.won_game(guest, 20_000), playing.won_game(guest, 200)
    Game.objects.filter(pk=playing.won_game(guest, 9_000).pk).update(practice=True, ranked=False)
    going_on = playing.started_game(guest)

    client.post("/accounts/signup/", SIGN_UP | {"keep": guest.pk})

    account = Player.everyone.get()
    assert (account.username, account.theme, account.games.count()) == ("cy1", "dark", 14)
    standings = dict(Score.objects.values_list("game", "standing"))
    assert standings == {fair.pk: "counted", rushed.pk: "held"}
    assert (ranked(), queue_size()) == ([("cy1", 20_000)], 1)
    assert list(Tally.objects.values_list("wins", "losses", "streak")) == [(3, 10, 3)]
    assert going_on.public_id in client.get("/play/").text


def test_an_address_confirmed_in_another_browser_brings_the_games(client, guest, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    playing.won_game(guest)
    client.post("/accounts/signup/", SIGN_UP | {"keep": guest.pk})
    assert ranked() == []
    phone = Client()
    phone.post(re.search(r"/accounts/confirm-email/\S+", mail.outbox[0].body)[0])
    enter(phone, "cy1")
    assert ranked() == [("cy1", 20_000)]


def test_an_accounts_game_can_go_on_and_handles_may_clash(transactional_db, client, guest, ada):
    earlier, own = playing.won_game(ada, 30_000), playing.started_game(ada)
    page = Page(ada)
    page.send(step(own, "flag", own.mines.index("*")))
    won, left = playing.won_game(guest), playing.started_game(guest)
    Game.objects.filter(pk=won.pk).update(handle=earlier.handle)
    Game.objects.filter(pk=left.pk).update(handle=own.handle)
    moves = Move.objects.count()

    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert 'formaction="/play/keep-own-game/"' in client.get("/account/guest/").text
    client.post("/play/keep-own-game/", {"guest": guest.pk})

    assert (ada.games.count(), Move.objects.count(), ranked()) == (4, moves, [("ada", 20_000)])
    assert list(Tally.objects.values_list("wins", "restarts", "streak")) == [(2, 0, 2)]
    assert own.public_id in client.get("/play/").text
    lost = page.send(step(own, "reveal", own.mines.rindex("*"), number=3))
    assert (lost.refusal, lost.receipt["status"]) == (None, "lost")
    assert page.send(game=own.handle, stamp=lost.receipt["stamp"]).fragments == ""
    assert page.send(new("next-1")).receipt["status"] == "ready"


def test_a_sign_in_that_dies_half_way_loses_and_doubles_nothing(client, guest, ada, monkeypatch):
    games = [playing.won_game(guest, 20_000 - each) for each in range(12)]
    score_win = scores.score_win
    with monkeypatch.context() as patch:
        patch.setattr(scores, "score_win", lambda g: 1 / 0 if g == games[-1] else score_win(g))
        with pytest.raises(ZeroDivisionError):
            enter(client)
    assert 0 < ada.games.count() < 12

    # From another browser.
    for _ in range(2):
        enter(Client())

    assert (ada.scores.count(), ada.tallies.get().wins, Player.everyone.count()) == (12, 12, 1)
    assert ranked() == [("ada", 19_989)]


def test_moving_many_games_gives_way_to_moves(client, guest, ada, monkeypatch):
    for _ in range(11):
        playing.lost_game(guest)
    moved = []
    monkeypatch.setattr(deletion, "give_way_to_moves", lambda _: moved.append(ada.games.count()))
    enter(client)
    assert (moved, ada.games.count()) == ([10], 11)


def test_a_guest_is_pruned_after_400_days_unused(client, guest, ada):
    unused, recent, now = make_guest(), make_guest(), timezone.now()
    for each, days in ((guest, 399), (unused, 401), (recent, 399)):
        playing.won_game(each)
        Player.everyone.filter(pk=each.pk).update(guest_seen_at=now - timedelta(days=days))
    client.get("/try/")
    assert list(guests.not_seen_since(now - timedelta(days=398)).order_by("pk")) == [unused, recent]

    call_command("prune", stdout=(said := StringIO()))

    assert "Unused guests deleted: 1" in said.getvalue()
    assert (set(Player.everyone.all()), Game.objects.count()) == ({ada, guest, recent}, 2)


def test_the_next_start_finishes_a_merge_but_not_for_an_unconfirmed_account(ada, bea):
    Player.objects.filter(pk=ada.pk).update(last_login=timezone.now())
    for account in (ada, bea):
        playing.won_game(guest := make_guest())
        merging.promise(guest, account)
    merging.finish_interrupted()
    assert (ada.scores.count(), bea.scores.count(), Player.everyone.count()) == (1, 0, 3)
