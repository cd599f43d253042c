import pytest
from django.urls import reverse

from accounts import changes
from contests.tests.playing import daily_game, race_of, win
from contests.tournaments.tests.holding import announce, game_of, next_round
from games.tests import playing
from leaderboard.groups.tests.grouping import make_group
from leaderboard.moderation import decisions
from sweeper_site.api.tests.asking import browser_of, column, program_of, read, status, walk
from sweeper_site.api.v1 import description
from tests.cast import make_guest, make_player, make_pupil

pytestmark = pytest.mark.django_db


def test_a_running_game_is_shown_to_nobody(client, ada, mo):
    game = playing.started_game(ada)
    for caller in (client, program_of(ada), program_of(mo)):
        assert status(caller, f"games/{game.public_id}") == 404
        assert walk(caller, "players/ada/games") == []


def test_the_daily_board_is_secret_until_its_day_is_over(client, ada, clock):
    day, game = clock.today, win(daily_game(ada))
    for caller in (client, program_of(ada)):
        assert status(caller, f"games/{game.public_id}") == 404
        assert column(walk(caller, "daily"), "game") == [None]
        (row,) = walk(caller, "players/ada/games")
        assert (row["game"], row["bbbv"]) == (None, None)
    (row,) = walk(client, "players/ada/games")
    assert {name for name, value in row.items() if value is not None} == {"kind", "finished_at"}
    assert walk(client, "players/ada/games", result="won") == []
    assert read(client, "feed")["results"] == []
    clock.to_midnight(hours=2)
    assert column(walk(client, "daily", date=day), "game") == [game.public_id]
    assert read(client, f"games/{game.public_id}")["mines"]


def test_a_finishers_board_is_secret_while_others_play_it(client, ada, bea, mo, clock):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    game = win(game_of(cup, ada))
    for caller in (client, program_of(ada), program_of(bea), program_of(mo)):
        assert status(caller, f"games/{game.public_id}") == 404
        assert column(read(caller, f"tournaments/{cup.code}")["standings"], "points") == [0, 0]


@pytest.mark.parametrize("standing", ["held", "hidden"])
def test_a_score_that_does_not_count_is_on_no_list(client, ada, bea, mo, settings, standing):
    settings.SWEEPER_FAIR_PLAY = standing == "held"
    game = playing.won_game(ada, 200)
    if standing == "hidden":
        decisions.hide(mo, game.score, "Made by a script")
    for caller in (client, program_of(bea)):
        for endpoint in ("rankings", "feed", "players/ada/games"):
            assert read(caller, endpoint)["results"] == []
        assert game.public_id not in str(read(caller, "players/ada"))
    for caller in (program_of(ada), program_of(mo)):
        assert column(walk(caller, "players/ada/games"), "standing") == [standing]


def test_a_pupil_is_seen_only_inside_their_groups(client, ada, bea):
    teacher = make_player("tess", is_teacher=True)
    group = make_group(teacher, bea, pupil := make_pupil("pia482", teacher))
    game = playing.won_game(pupil)
    win(daily_game(pupil))
    theirs = ("players/pia482", "players/pia482/games", f"games/{game.public_id}")
    for caller in (client, program_of(ada)):
        nobody = caller.get("/api/v1/players/pia483").content
        assert {caller.get(f"/api/v1/{each}").content for each in theirs} == {nobody}
        assert status(caller, "rankings", group=group.code) == 404
    for caller in (program_of(bea), browser_of(pupil)):
        assert {status(caller, each) for each in theirs} == {200}
        assert column(walk(caller, "rankings", group=group.code), "player") == ["pia482"]
        assert read(caller, "players/pia482")["records"][0]["best"]["rank"] is None
        for endpoint in ("rankings", "daily", "feed"):
            assert read(caller, endpoint)["results"] == []


def test_a_groups_tournament_is_not_there_for_others(client, ada, bea, mo):
    cup = announce(ada, ada, group=make_group(ada))
    for caller in (client, program_of(bea), program_of(mo)):
        assert walk(caller, "tournaments") == []
        assert status(caller, f"tournaments/{cup.code}") == 404
    assert column(walk(program_of(ada), "tournaments"), "group") == [cup.group.code]
    (total,) = read(program_of(ada), f"tournaments/{cup.code}")["standings"]
    assert total["player"] == "ada"


def test_a_game_is_given_to_just_those_who_get_its_replay(ada, bea, mo):
    guest, banned = make_guest(), make_player("cheat")
    race_of(ada, bea)
    games = [win(ada.games.get()), playing.lost_game(guest), playing.won_game(banned)]
    games += [playing.lost_game(ada), playing.won_game(make_pupil("pia482", bea))]
    changes.ban(banned)
    seen = set()
    for caller in map(browser_of, (None, guest, ada, bea, mo)):
        for game in games:
            page = caller.get(reverse("replays:replay", args=[game.public_id]))
            assert status(caller, f"games/{game.public_id}") == page.status_code
            seen.add(page.status_code)
        assert status(caller, "players/cheat") == 404
    assert seen == {200, 404}


def test_a_members_only_site_answers_only_its_members(client, ada, mo, settings):
    known = {"name": "ada", "game": playing.won_game(ada).public_id, "code": announce(mo).code}
    addresses = [path.format(**known) for path in description()["paths"]]
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    members, outsiders = (program_of(ada), browser_of(ada)), (client, browser_of(make_guest()))
    for address in [*addresses, "/api/v1/openapi.json"]:
        for caller in (*members, *outsiders):
            response = caller.get(address)
            assert response.status_code == (200 if caller in members else 401)
            assert "Access-Control-Allow-Origin" not in response


def test_staff_who_must_have_two_step_sign_in_read_nothing_without_it(mo, settings):
    callers = program_of(mo), browser_of(mo)
    settings.SWEEPER_STAFF_TWO_STEP = True
    assert [status(each, "feed") for each in callers] == [401, 401]
    mo.authenticator_set.create(type="totp", data={})
    assert [status(each, "feed") for each in callers] == [200, 200]
