"""No route tells anyone more of a contest's board than their own open tiles."""

import json

import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.tests.forms import export_of
from contests.daily import topics as daily_topics
from contests.daily.models import Attempt, DailyBoard
from contests.races.models import Race
from contests.rooms import topics as room_topics
from contests.rooms.models import Room, Run
from contests.tests.playing import clear_some, daily_game, looks_in, lose, race_of, win
from games.tests.playing import move, winning_tiles
from tests.cast import make_player


@pytest.fixture(params=["daily", "race"])
def contest(request, ada, bea, cyd, clock):
    """Its address and topic, and the games of a loser, a winner and one who still plays."""
    if request.param == "daily":
        games = [daily_game(player) for player in (ada, bea, cyd)]
        address, topic = f"/daily/{clock.today}/", daily_topics.daily_topic(clock.today)
    else:
        race, *games = race_of(ada, bea, cyd)
        address, topic = race.get_absolute_url(), room_topics.of_race(race.code)
    clock.advance(seconds=63)
    for right_or_wrong in (games[0].mines.rindex("*"), winning_tiles(games[0])[0]):
        move(games[0], "flag", right_or_wrong, 1)
    playing = clear_some(games[2], 3)
    return address, topic, (lose(games[0]), win(games[1]), playing)


def analysis_statuses(client, game):
    names = ("replays:replay", "replays:download", "analysis:coach")
    pages = [client.get(reverse(name, args=[game.public_id])) for name in names]
    return [page.status_code == 200 and "contest is over" not in page.text for page in pages]


def test_a_loser_sees_only_the_mine_that_exploded(ada_client, contest):
    address = "/daily/" if "daily" in contest[0] else contest[0]
    page = ada_client.get(address)
    assert {"exploded", "flag"} < looks_in(page)
    assert not {"mine", "wrong-flag"} & looks_in(page)
    assert 'id="coach"' not in page.text


def test_replays_open_only_once_the_contest_is_over(contest, ada, cyd, client_of, clock):
    address, _, games = contest
    moderator = make_player("mod", is_staff=True, is_superuser=True)
    for viewer in (None, ada, cyd, moderator):
        client = client_of(viewer)
        assert not any(status for game in games for status in analysis_statuses(client, game))
        assert not any(f'"/games/{game.public_id}/"' in client.get(address).text for game in games)
    clock.advance(days=1)
    assert f'"/games/{games[1].public_id}/"' in client_of(None).get(address).text
    assert analysis_statuses(client_of(None), games[0]) == [True] * 3
    assert analysis_statuses(client_of(None), games[2])[:2] == [True] * 2


def test_a_watcher_and_the_live_topic_get_no_tile_and_no_3bv(contest, client):
    address, topic, (game, *_) = contest
    for html in (client.get(address).text, client.get("/live/", {"topic": topic}).json()[topic]):
        assert "bea" in html
        assert not any(secret in html for secret in ("data-tile", "3BV", game.mines, game.tiles))


def test_the_result_fragment_and_the_export_hold_no_board(contest, bea, client_of):
    game, client = contest[2][1], client_of(bea)
    assert "3BV" not in client.get(f"/games/{game.public_id}/result/").text
    export = export_of(client)
    (entry,) = export["contests"]["daily"] + export["contests"]["races"]
    assert entry["public_id"] == game.public_id
    assert not {"mines", "moves", "bbbv", "tiles", "first_tile"} & {*entry, *export["games"][0]}


def test_a_win_can_be_reported_without_being_shown(contest, ada_client):
    game = contest[2][1]
    address = reverse("moderation:report", args=[game.public_id])
    assert "3BV" not in ada_client.get(address).text
    ada_client.post(address, {"reason": "Too good."})
    assert game.score.reports.get().reason == "Too good."


def test_a_hint_is_refused(contest, cyd, client_of):
    answer = client_of(cyd).post("/play/hint/", {"game": contest[2][2].public_id}).text
    assert "no hints" in answer
    assert "data-mark-tile" not in answer


def test_the_shared_result_is_the_same_wherever_the_mine_was(ada, bea, client_of):
    lose(daily_game(ada))
    further = clear_some(daily_game(bea), 20)
    move(further, "reveal", further.mines.rindex("*"), 5000)
    first, second = (client_of(each).get("/daily/").context["share_text"] for each in (ada, bea))
    assert first == second
    assert "Hit a mine after 5.000 s" in first


@pytest.mark.django_db(transaction=True)
def test_no_tile_is_sent_before_the_countdown_has_ended(ada_client, ada, bea, clock):
    race, game, _ = race_of(ada, bea)
    message = {"message": json.dumps({"epoch": 0, "game": game.handle, "steps": []})}

    def seen():
        page, reply = (
            ada_client.get(race.get_absolute_url()),
            ada_client.post("/play/steps/", message),
        )
        return looks_in(page) != {"hidden"}, 'data-tile="0"' in reply.text

    clock.advance(milliseconds=2999)
    assert seen() == (False, False)
    clock.advance(milliseconds=1)
    assert seen() == (True, True)


def test_the_admin_has_no_page_of_a_contest():
    assert not any(map(admin.site.is_registered, (DailyBoard, Attempt, Room, Race, Run)))
