import pytest
from django.test import Client

from accounts.models import Player
from contests import limits
from contests.parties import hosting
from contests.parties.models import Party
from contests.rooms import topics as room_topics
from contests.tests.partying import game_of, join, party_of, phone, press, state_of, table_of
from contests.tests.playing import names_in, notices_of, win
from live import topics
from tests.cast import PASSWORD, claim_guest


@pytest.fixture
def party(ada):
    return party_of(ada)[0]


def guest_count():
    return Player.everyone.filter(status="guest").count()


def test_one_press_makes_a_party_of_five_rounds_whose_host_does_not_play(ada_client, ada):
    assert 'id="new-party"' in ada_client.get("/races/").text
    page = ada_client.post("/party/new/", follow=True)
    party = Party.objects.get()
    assert page.redirect_chain == [(f"/party/{party.code}/", 302)]
    assert (party.host, party.round_count, party.lives, table_of(party)) == (ada, 5, 3, [])
    assert "Start round 1 of 5" in page.text
    assert party.code in ada_client.get("/races/").text


def test_a_visitor_can_host_and_play_where_guests_are_allowed(client, db):
    fields = {"level": "hard", "rounds": " ２ ", "mine": "ends", "host_plays": "on"}
    client.post("/party/new/", fields)
    party = Party.objects.get()
    assert (party.level, party.round_count, party.lives) == ("hard", 2, 1)
    assert table_of(party) == [(1, "Host", 0)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"level": "custom"}, "Pick Easy"), *(({"rounds": n}, "1 to 20") for n in ("0", "21", "x"))],
)
def test_impossible_options_say_why(ada_client, fields, cause):
    assert cause in notices_of(ada_client.post("/party/new/", fields, follow=True))
    assert not Party.objects.exists()


@pytest.mark.parametrize(
    ("typed", "shown"), [("  Zoé   B. ", "Zoé B."), ("小明", "小明"), ("Ｊｏ", "Jo")]
)
def test_a_visitor_joins_under_a_nickname_in_any_script(party, typed, shown):
    _, page = phone(party, typed)
    assert 'id="waiting"' in page.text
    assert names_in(page.text) == [shown]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a nickname"),
        (" \u200b ", "Type a nickname"),
        ("x" * 21, "at most 20"),
        ("x" * 100_000, "at most 20"),
        ("MIA", "is taken"),
        ("<b>\0", "only letters"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_nickname_says_why_and_makes_no_guest(party, typed, cause):
    join(party, "Mia")
    assert cause in phone(party, typed)[1].text
    assert guest_count() == 1


def test_forty_guests_join_from_one_address_and_the_next_is_told_it_is_full(party):
    for number in range(limits.MOST_MEMBERS):
        client = Client()
        for _mistake in range(2):
            assert client.get("/party/?code=abcdefgh").status_code == 404
        client.post(party.get_absolute_url(), {"nickname": f"Pupil {number}"})
    assert len(table_of(party)) == limits.MOST_MEMBERS
    assert "full: it takes 40" in phone(party, "Late")[1].text


def test_a_locked_door_keeps_out_only_newcomers(party, ada_client):
    inside, _ = phone(party, "Mia")
    press(ada_client, party, "lock")
    assert "has locked this party" in phone(party, "Leo")[1].text
    assert 'id="waiting"' in inside.get(party.get_absolute_url()).text
    press(ada_client, party, "lock", undo="")
    assert names_in(phone(party, "Leo")[1].text) == ["Mia", "Leo"]


def test_a_finished_party_says_so(ada, clock):
    party, _ = party_of(ada, "Mia", round_count=1)
    hosting.start_round(party)
    hosting.end_round(party, clock.now)
    assert "This party is over" in phone(party, "Leo")[1].text


def test_a_code_is_found_however_it_is_typed(party, client):
    spaced = f" {party.code[:4]} {party.code[4:]}".upper()
    for typed in (spaced, f"http://host/party/{party.code}/"):
        for page in ("/party/", "/races/"):
            answer = client.get(page, {"code": typed}, follow=True)
            assert answer.redirect_chain[-1][0] == party.get_absolute_url()
    assert 'id="join"' in client.get(f"/party/{party.code.upper()}/").text
    unknown = client.get("/party/zzzzzzzz/")
    assert (unknown.status_code, "No party has that code" in unknown.text) == (404, True)


def test_a_browser_that_guesses_is_stopped_before_it_stops_its_class(party, client, limits):
    statuses = [client.get("/party/zzzzzzzz/").status_code for _ in range(130)]
    assert statuses.count(404) == 21
    assert "Too many wrong codes" in client.get(party.get_absolute_url()).text
    assert "Too many wrong codes" in client.get("/races/", {"code": party.code}, follow=True).text
    assert Client().get(party.get_absolute_url()).status_code == 200


def test_an_address_that_guesses_is_stopped_but_not_those_who_have_joined(
    party, ada_client, limits, monkeypatch
):
    inside, _ = phone(party, "Mia")
    monkeypatch.setattr(limits.WRONG_PARTY_CODES_OF_A_NETWORK, "most", 3)
    assert [Client().get("/party/zzzzzzzz/").status_code for _ in range(4)] == [404] * 3 + [429]
    url = party.get_absolute_url()
    assert [each.get(url).status_code for each in (Client(), inside, ada_client)] == [429, 200, 200]
    assert Client().get(url, REMOTE_ADDR="192.0.2.7").status_code == 200
    assert topics.snapshot(f"{room_topics.PARTY}.{party.code}") is None


def test_a_browser_that_never_got_the_answer_to_its_join_gets_its_place(party, client, settings):
    url = party.get_absolute_url()
    client.get(url)
    client.post(url, {"nickname": "Mia"})
    del client.cookies[settings.SESSION_COOKIE_NAME]
    assert 'id="waiting"' in client.post(url, {"nickname": "Mia"}, follow=True).text
    assert guest_count() == 1
    other = Client()
    other.get(url)
    assert "is taken" in other.post(url, {"nickname": "Mia"}).text


def test_without_guests_a_party_is_for_accounts(party, settings, client_of, bea):
    settings.SWEEPER_GUESTS = False
    assert "Sign in to join" in phone(party, "Mia")[1].text
    client_of(bea).post(party.get_absolute_url(), {"nickname": "Bee"})
    assert (table_of(party), guest_count()) == ([(1, "Bee", 0)], 0)


def test_a_members_only_sites_guest_sees_the_party_and_nothing_else(party, settings):
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    client, _ = phone(party, "Mia")
    hosting.start_round(party)
    assert 'id="board"' in client.get(party.get_absolute_url()).text
    own = room_topics.signed(room_topics.PARTY, party.code)
    polled = client.get("/live/", {"topic": [own, "top3.easy.classic", "daily.2020-01-01"]})
    assert list(polled.json()) == [own]
    for path in ("/try/", "/races/", "/leaderboard/", "/learn/", "/players/ada/"):
        assert client.get(path)["Location"] == f"/?next={path}"
    fragment = client.get("/leaderboard/", headers={"HX-Request": "true"})
    assert (fragment.status_code, "HX-Redirect" in fragment) == (204, False)


@pytest.mark.parametrize("members_only", [False, True])
def test_the_front_page_leads_to_a_code_and_back_to_ones_party(party, settings, members_only):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = members_only, True
    client, page = phone(party, "Mia")
    assert ('href="/leaderboard/"' in page.text) != members_only
    assert 'href="/party/"' in client.get("/").text
    assert f'href="{party.get_absolute_url()}"' in client.get("/party/").text
    settings.SWEEPER_GUESTS = False
    assert 'href="/party/"' not in client.get("/").text


def test_a_guest_who_signs_in_during_a_round_plays_on(party, bea, clock):
    client, _ = phone(party, "Mia")
    hosting.start_round(party)
    board = game_of(party, party.members.get().player).public_id
    client.post("/", {"login": "bea", "password": PASSWORD})
    claim_guest(client)
    assert f'data-game="{board}"' in client.get(party.get_absolute_url()).text


def test_a_guest_who_signs_in_keeps_their_place_and_points(party, bea, clock):
    client, _ = phone(party, "Mia")
    hosting.start_round(party)
    clock.advance(seconds=5)
    win(game_of(party, party.members.get().player))
    client.post("/", {"login": "bea", "password": PASSWORD})
    claim_guest(client)
    assert (party.members.get().player, table_of(party)) == (bea, [(1, "Mia", 150)])


def test_a_guest_who_hosts_is_still_the_host_after_signing_in(client, bea):
    client.post("/party/new/")
    client.post("/", {"login": "bea", "password": PASSWORD})
    claim_guest(client)
    party = Party.objects.get()
    assert (party.host, state_of(party).phase) == (bea, "lobby")


def test_an_account_that_is_in_the_party_already_keeps_its_own_place(party, bea):
    join(party, "Bee", bea)
    client, _ = phone(party, "Mia")
    hosting.start_round(party)
    client.post("/", {"login": "bea", "password": PASSWORD})
    claim_guest(client)
    assert table_of(party) == [(1, "Bee", 0)]


def test_a_party_is_listed_by_its_title_and_date(ada_client, clock):
    address = ada_client.post("/party/new/", {"title": " “7b  <maths>” "}).url
    ada_client.post("/party/new/", {"level": "hard"})
    listed = ada_client.get("/party/").text.partition('id="own-parties"')[2]
    assert names_in(listed) == ["Hard party", "7b &lt;maths&gt;"]
    assert listed.count(f'datetime="{clock.today}') == 2
    assert "7b &lt;maths&gt;" in Client().get(address).text


def test_a_title_stays_until_the_host_changes_it(ada, ada_client):
    party, *_ = party_of(ada, title="7b")
    for fields, title in [({}, "7b"), ({"title": "8a\0"}, "8a"), ({"title": "x" * 61}, "8a")]:
        page = press(ada_client, party, "options", level="easy", **fields)
        assert f'name="title" value="{title}"' in page.text
    assert "at most 60" in notices_of(page)


def test_a_hosts_oldest_party_can_still_be_found(ada, ada_client):
    oldest, *_ = [party_of(ada)[0] for _ in range(7)]
    assert oldest.get_absolute_url() in ada_client.get("/party/").text
