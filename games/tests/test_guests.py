"""A guest on a computer that others use too, and a visitor who is no guest yet."""

import html
import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import changes, sessions
from accounts.models import Player
from accounts.tests import forms
from games.models import Game, Move
from games.tests import playing
from games.tests.page import Page, Reply, message, new, step
from tests.cast import make_guest, sign_in

pytestmark = pytest.mark.django_db

QUESTION = "/account/guest/"
FORGET = "/accounts/forget-guest/"
DARK = {"changed": ["theme", "sounds"], "theme": "dark", "sounds": "true", "player": 0}
DAYS_400 = timedelta(days=400).total_seconds()


@pytest.fixture
def guest(client):
    sign_in(client, guest := make_guest())
    return guest


def hidden_fields(page, form_id):
    form = re.search(rf'<form id="{form_id}".*?</form>', page.text, re.S)[0]
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form)
    return {name: html.unescape(value) for name, value in found}


def answer(client, page, word):
    return client.post(QUESTION, hidden_fields(page, "guest-question") | {"answer": word})


def question_after_sign_in(client, **fields):
    return client.get(forms.sign_in(client, **fields).url)


def first_tap(client):
    tap = {"game": "page-1", "action": "reveal", "tile": 40, "number": 1}
    response = client.post("/play/steps/", {"message": message(new("page-1"), tap, player=0)})
    assert Reply.read(response.text).refusal is None
    return response


def test_games_join_an_account_only_after_a_yes(client, guest, ada):
    for _ in range(3):
        playing.won_game(guest)
    page = question_after_sign_in(client, next="/daily/?a=1&b=2")
    assert "3 games were played here as a guest. Are they yours?" in page.text
    assert not ada.games.exists()

    for _ in ("tapped", "tapped again"):
        assert answer(client, page, "yes").url == "/daily/?a=1&b=2"

    assert (ada.games.count(), ada.scores.count(), Player.everyone.count()) == (3, 3, 1)
    assert client.get(QUESTION).url == "/play/"
    assert "Was it you?" not in client.get("/account/").text


def test_after_a_no_the_guest_is_back_when_the_account_signs_out(client, guest, ada):
    game = playing.started_game(guest)
    page = question_after_sign_in(client)
    assert "1 game was played here as a guest. Is it yours?" in page.text
    assert answer(client, page, "no").url == "/play/"
    assert "Was it you?" not in client.get("/play/").text
    assert QUESTION in client.get("/account/").text
    forms.sign_in(Client())
    assert not ada.games.exists()

    client.post("/accounts/logout/")

    assert forms.signed_in(client) == ""
    assert game.public_id in client.get("/try/").text
    assert client.session.get_expiry_age() == DAYS_400


def test_a_question_left_unanswered_moves_nothing_and_stays_in_view(client, guest, ada):
    playing.won_game(guest)
    forms.sign_in(client)
    assert f'href="{QUESTION}?next=/leaderboard/"' in client.get("/leaderboard/").text
    assert (ada.games.count(), client.session.get_expiry_age()) == (0, settings.SESSION_COOKIE_AGE)


def test_an_old_question_takes_no_later_guests_games(client, guest, ada):
    playing.won_game(guest)
    old_page = question_after_sign_in(client)
    client.post("/accounts/logout/")
    client.post(FORGET)
    sign_in(client, later := make_guest())
    playing.won_game(later)
    forms.sign_in(client)
    answer(client, old_page, "yes")
    assert not ada.games.exists()


def test_the_question_leads_to_no_other_site(client, guest, ada):
    playing.won_game(guest)
    forms.sign_in(client)
    assert client.post(QUESTION, {"answer": "no", "next": "//example.org/"}).url == "/play/"


def test_a_guest_with_lessons_alone_is_asked_and_one_with_nothing_is_not(client, guest, ada):
    assert forms.sign_in(sign_in(Client(), make_guest())).url == "/play/"
    guest.lessons.create(lesson="numbers", boards=1)
    assert "Somebody was here as a guest" in question_after_sign_in(client).text


def test_signing_up_asks_too(client, guest):
    playing.won_game(guest)
    fields = hidden_fields(client.get("/"), "sign-up")
    assert "Is it yours?" in client.get(forms.sign_up(client, **fields).url).text
    assert not Player.objects.get().games.exists()


@pytest.mark.parametrize("is_same_guest", [True, False])
def test_signing_up_from_the_guests_own_result_does_not_ask(client, guest, is_same_guest):
    game = playing.won_game(guest)
    result = client.get(f"/games/{game}/result/").text
    link = html.unescape(re.search(r'href="(/accounts/signup/.*?)"', result)[1])
    refused = forms.sign_up(client, "", **hidden_fields(client.get(link), "sign-up"))
    if not is_same_guest:
        sign_in(client, later := make_guest())
        playing.won_game(later)

    way_on = forms.sign_up(client, **hidden_fields(refused, "sign-up")).url

    assert (way_on == f"/play/?game={game}") == is_same_guest
    assert list(Player.objects.get().games.all()) == [game] * is_same_guest


@pytest.mark.parametrize("members_only", [False, True])
def test_a_forgotten_guest_is_offered_to_nobody(client, guest, ada, settings, members_only):
    settings.SWEEPER_MEMBERS_ONLY = members_only
    game = playing.won_game(guest)
    assert f'href="{FORGET}"' in client.get("/").text
    assert 'value="yes"' in client.get(FORGET).text

    page = client.post(FORGET, {"guest": guest.pk, "answer": "yes"}, follow=True)

    assert "has forgotten the guest" in page.text
    assert FORGET not in page.text
    assert forms.sign_in(client).url == "/play/"
    assert (ada.games.count(), guest.games.get()) == (0, game)
    client.post(FORGET)
    assert forms.signed_in(client) == "ada"


def test_the_game_just_played_goes_on_in_its_own_row(transactional_db, client, guest, ada):
    here = playing.started_game(guest)
    earlier, own = playing.won_game(ada), playing.started_game(ada)
    moves = set(Move.objects.values_list("pk", "game"))
    page = question_after_sign_in(client)
    assert "in place of the one in progress in your account" in page.text

    answer(client, page, "yes")

    assert here.public_id in client.get("/play/").text
    statuses = dict(ada.games.values_list("pk", "status"))
    assert statuses == {here.pk: "playing", earlier.pk: "won", own.pk: "abandoned"}
    assert set(Move.objects.values_list("pk", "game")) == moves
    assert ada.tallies.get().streak == 1

    tab = Page(ada)
    lost = tab.send(step(here, "reveal", here.mines.index("*")))
    assert lost.receipt["status"] == "lost"
    assert tab.send(game=here.handle, stamp=lost.receipt["stamp"]).fragments == ""
    assert client.get(f"/play/?game={here}").context["game"] == here


def test_an_existing_accounts_preferences_stay(client, guest, ada):
    client.post("/accounts/preferences/", DARK)
    client.post("/play/choice/", {"level": "hard"})
    playing.won_game(guest)
    forms.sign_in(client)
    client.post(QUESTION, {"answer": "yes"})
    ada.refresh_from_db()
    assert (ada.games.count(), ada.theme, ada.sounds, ada.last_choice) == (1, "system", False, {})


def test_a_guests_cookie_lasts_400_days_from_the_last_visit(transactional_db, client):
    assert first_tap(client).cookies[settings.SESSION_COOKIE_NAME]["max-age"] == DAYS_400
    session = client.session
    session.set_expiry(int(timedelta(days=30).total_seconds()))
    session.save()
    Player.everyone.update(guest_seen_at=timezone.now() - timedelta(days=1))
    assert client.get("/try/").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == DAYS_400


def test_a_visitor_has_the_usual_long_touch(client):
    assert '<option value="300" selected>' in client.get("/try/").text


def test_a_visitor_is_told_that_too_many_mines_do_not_fit(client):
    board = {"level": "custom", "width": 10, "height": 10, "mines": 500}
    response = client.post("/play/choice/", board)
    assert (response.status_code, "from 1 to 91 mines" in response.text) == (422, True)


@pytest.mark.parametrize("go_on", [first_tap, forms.sign_up])
def test_a_visitors_preferences_are_on_the_next_page_and_go_with_them(
    transactional_db, client, go_on
):
    client.post("/accounts/preferences/", DARK)
    client.post("/play/choice/", {"level": "hard", "mode": "no-guess"})
    assert 'data-theme="dark"' in client.get("/leaderboard/").text
    page = client.get("/try/")
    assert '<option value="dark" selected>' in page.text
    assert page.context["chosen"]["level"] == "hard"
    assert (Player.everyone.count(), Session.objects.count(), Game.objects.count()) == (0, 0, 0)

    go_on(client)

    player = Player.everyone.get()
    assert (player.theme, player.sounds) == ("dark", True)


def test_a_visitors_preferences_change_no_existing_account_and_end_at_sign_in(client, ada):
    client.post("/accounts/preferences/", DARK)
    forms.sign_in(client)
    assert 'data-theme="system"' in client.get("/play/").text
    client.post("/accounts/logout/")
    assert 'data-theme="system"' in client.get("/").text


def expire(client):
    Session.objects.filter(pk=client.session.session_key).update(expire_date=timezone.now())


@pytest.mark.parametrize(
    "end",
    [
        expire,
        pytest.param(lambda client: Player.objects.update(password="new"), id="a new password"),
        pytest.param(lambda client: changes.ban(Player.objects.get()), id="a ban"),
        pytest.param(lambda client: client.post("/admin/logout/"), id="the admin's sign-out"),
    ],
)
def test_after_a_no_the_guest_is_back_however_the_accounts_session_ends(client, guest, ada, end):
    Player.objects.update(is_staff=True)
    game = playing.started_game(guest)
    answer(client, question_after_sign_in(client), "no")

    end(client)

    assert game.public_id in client.get("/try/").text
    assert client.session.get_expiry_age() == DAYS_400
    client.post(FORGET)
    assert FORGET not in client.get("/").text


def test_a_sign_up_that_awaits_its_address_takes_nothing_played_after_it(
    transactional_db, client, guest, settings
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    won = playing.won_game(guest)
    open_page = sessions.SignIn.of(guest, client.session.session_key)
    sent = client.get(forms.sign_up(client, keep=guest.pk).url)
    has_ended = sessions.ended([open_page])

    first_tap(client)
    phone = Client()
    phone.post(forms.link_in(mail.outbox[0].body))
    forms.sign_in(phone, "cleo")

    assert list(Player.objects.get().games.all()) == [won]
    assert Game.objects.exclude(pk=won.pk).get().public_id in client.get("/try/").text
    assert "goes into your new account" in sent.text
    assert has_ended
