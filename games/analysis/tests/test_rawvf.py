import gzip
import re

import ms_toollib
from django.urls import reverse

from games.analysis import rawvf
from games.analysis.tests.boards import PROVABLE, game_on
from games.analysis.tests.recordings import SAMPLE
from games.models import Game
from games.tests.playing import lost_game

EVENT = re.compile(r"\d+\.\d{3} (\w\w) (\d+) (\d+) \((\d+) (\d+)\)")
# ms_toollib has no middle button: its chord is both buttons down, then both up.
LIBRARY_EVENTS = {"mc": ["lc", "cc"], "mr": ["lr", "rr"]}
LIBRARY_STATUS = {3: "won", 4: "lost"}


def download(client, game):
    return client.get(reverse("analysis:download", args=[game.public_id]))


def test_a_game_downloads_as_rawvf(client, ada):
    game = game_on(PROVABLE, ada, ("flag", 10), ("chord", 5))
    response = download(client, game)
    name = f"sweeper-custom-{game.public_id}.rawvf"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.split("\n") == [
        *("RawVF_Version: Rev6", "Program: Sweeper", "Player: ada", "Level: Custom"),
        *("Width: 5", "Height: 5", "Mines: 5", "Marks: Off", "Time: 2.000", "BBBV: 11"),
        *("Board:", "00000", "00000", "0*0*0", "00000", "*0*0*", "Events:"),
        *("0.000 lc 1 1 (8 8)", "0.000 lr 1 1 (8 8)"),
        *("1.000 rc 1 3 (8 40)", "1.000 rr 1 3 (8 40)"),
        *("2.000 mc 1 2 (8 24)", "2.000 mr 1 2 (8 24)", ""),
    ]


def test_levels_go_by_the_communitys_names(client, ada):
    assert "\nLevel: Expert\n" in download(client, lost_game(ada, level="hard")).text
    assert "\nLevel: Custom\n" in download(client, lost_game(ada, level="field")).text


def test_a_name_cannot_add_a_line(ada):
    ada.username = "ada\nTime: 0.001\r\u2028"
    assert "Player: ada Time: 0.001" in rawvf.header_of(Game(player=ada)).splitlines()


def test_the_communitys_engine_plays_a_file_to_the_same_end(ada):
    for recording in SAMPLE:
        text = gzip.decompress(rawvf.write(recording, "")).decode()
        _, rows, events = re.split("Board:\n|Events:\n", text)
        mines = [[-(cell == "*") for cell in row] for row in rows.split()]
        board = ms_toollib.MinesweeperBoard(ms_toollib.cal_board_numbers(mines))
        for line in events.splitlines():
            event, *numbers = EVENT.fullmatch(line).groups()
            column, row, x, y = map(int, numbers)
            assert (column - 1, row - 1) == (x // 16, y // 16)
            for library_event in LIBRARY_EVENTS.get(event, [event]):
                board.step(library_event, (row - 1, column - 1))
        assert LIBRARY_STATUS.get(board.game_board_state) == [*recording.steps()][-1].after.status
