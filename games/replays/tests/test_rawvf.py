import gzip
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from games import lifecycle
from games.models import Game
from games.replays import rawvf
from games.replays.tests.recordings import SAMPLE
from games.replays.tests.viewer import Viewer
from games.tests.boards import PROVABLE, PROVEN_MINE, contest_game, game_on
from games.tests.playing import finish_by_winning, lost_game, move, started_game, won_game


def download(client, game):
    return client.get(reverse("replays:download", args=[game.public_id]))


def test_a_game_downloads_as_rawvf(client, ada):
    game = game_on(PROVABLE, ada, ("flag", 10), ("chord", 5))
    Game.objects.update(finished_at=datetime(2025, 3, 1, 14, 5, 9, tzinfo=UTC))
    response = download(client, game)
    name = f"sweeper-custom-{game.public_id}.rawvf"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.split("\n") == [
        *("RawVF_Version: Rev6", "Program: Sweeper", "Player: ada"),
        *("Timestamp: 2025-03-01 14:05:09", "Level: Custom"),
        *("Width: 5", "Height: 5", "Mines: 5", "Marks: Off", "Time: 2.000", "BBBV: 11"),
        *("Mode: Classic", "Status: Lost"),
        *("Board:", "00000", "00000", "0*0*0", "00000", "*0*0*", "Events:", "0.000 start"),
        *("0.000 lc 1 1 (8 8)", "0.000 lr 1 1 (8 8)"),
        *("1.000 rc 1 3 (8 40)", "1.000 rr 1 3 (8 40)"),
        *("2.000 mc 1 2 (8 24)", "2.000 mr 1 2 (8 24)", "boom", ""),
    ]


def test_levels_go_by_the_communitys_names(client, ada):
    assert "\nLevel: Expert\n" in download(client, lost_game(ada, level="hard")).text
    assert "\nLevel: Custom\n" in download(client, lost_game(ada, level="field")).text


def test_a_name_cannot_add_a_line(ada):
    ada.username = "ada\nTime: 0.001\r\u2028"
    assert "Player: ada Time: 0.001" in rawvf.header_of(Game(player=ada)).splitlines()


@pytest.mark.parametrize("name", ["Zoë", "扫雷高手", "Сапёр", "كاسحة"])
def test_a_name_in_any_script_is_kept_and_stays_out_of_the_headers(client, ada, name):
    ada.username = name
    ada.save()
    response = download(client, lost_game(ada))
    assert Viewer(response.content.decode()).header["Player"] == name
    assert response["Content-Disposition"].isascii()


def test_only_an_unaided_game_on_a_random_board_is_classic(client, ada):
    aided = started_game(ada)
    lifecycle.make_practice(aided)
    games = [finish_by_winning(aided, 9000), won_game(ada), won_game(ada, mode="no-guess")]
    games += [finish_by_winning(contest_game(ada), 9000) for _ in range(2)]
    Game.objects.filter(pk=games[-1].pk).update(lives=3)
    Game.objects.update(secret_until=None)
    viewers = [Viewer(download(client, game).text) for game in games]
    assert [each.header["Mode"] for each in viewers] == ["UPK", "Classic", "Lucky", "UPK", "UPK"]
    assert [each.header.get("Lives") for each in viewers] == [None, None, None, None, "3"]
    assert all(each.end_time == each.header["Time"] for each in viewers)
    assert {(each.header["Status"], each.end, each.outcome) for each in viewers} == {
        ("Won", "won", "won")
    }


def test_a_game_that_ran_out_of_time_claims_neither_a_win_nor_a_mine(client, ada):
    game = contest_game(ada)
    lifecycle.expire_overdue(Game.objects.all(), game.deadline)
    Game.objects.update(secret_until=None)
    viewer = Viewer(download(client, game).text)
    assert (viewer.header["Status"], viewer.end, viewer.outcome) == ("Lost", "nonstandard", None)


def test_a_game_that_went_on_after_a_mine_has_no_file(client, ada):
    contest_game(ada)
    Game.objects.update(lives=3, secret_until=None)
    game = Game.objects.get()
    move(game, "reveal", PROVEN_MINE, 1000)
    lifecycle.expire_overdue(Game.objects.all(), game.deadline)
    assert download(client, game).status_code == 404
    page = client.get(reverse("replays:replay", args=[game.public_id]))
    assert (page.status_code, "RAWVF" in page.text) == (200, False)


def test_a_viewer_plays_a_file_to_the_same_end():
    ends = set()
    for recording in SAMPLE:
        last = [*recording.steps()][-1].after
        end = rawvf.end_of(Game(status=last.status))
        viewer = Viewer(gzip.decompress(rawvf.write(recording, "", end)).decode())
        assert (viewer.start, viewer.end) == ("0.000 start", viewer.outcome)
        safe = {last.grid.place(tile) for tile, look in enumerate(last.tiles) if look.isdigit()}
        assert viewer.opened - viewer.mines == safe
        ends.add(viewer.end)
    assert ends == {"won", "boom"}
