import pytest

from games.kinds import Kind
from games.tests.playing import lost_game, started_game
from tests.cast import make_player


@pytest.fixture
def root_client(client, db):
    client.force_login(make_player("root", is_staff=True, is_superuser=True))
    return client


def test_games_are_found_by_player_and_by_id(root_client, ada, bea):
    adas, beas = lost_game(ada), lost_game(bea)
    for query in ("ADA", adas.public_id):
        page = root_client.get("/admin/games/game/", {"q": query}).text
        assert f"/games/{adas.public_id}/" in page
        assert beas.public_id not in page


def test_a_practice_game_is_in_no_list(root_client, ada):
    game = lost_game(ada)
    ada.games.update(kind=Kind.PRACTICE)
    assert game.public_id not in root_client.get("/admin/games/game/").text


def test_no_page_shows_an_unfinished_games_board(root_client, ada):
    game = started_game(ada, "hard")
    for path in ("", f"{game.pk}/change/", f"{game.pk}/history/", f"{game.pk}/delete/"):
        page = root_client.get(f"/admin/games/game/{path}").text
        assert game.public_id in page
        assert game.mines[:60] not in page
        assert game.tiles[:60] not in page


@pytest.mark.parametrize(
    "lookup", ["mines__startswith", "tiles__contains", "bbbv", "player__games__mines__contains"]
)
def test_the_list_cannot_be_filtered_by_the_board(root_client, lookup):
    assert root_client.get("/admin/games/game/", {lookup: "1"}).status_code == 400


@pytest.mark.parametrize("ticked", ["x", "\0", "9" * 30], ids=ascii)
def test_a_selection_that_is_no_id_is_refused(root_client, ticked):
    fields = {"action": "delete_selected", "_selected_action": ticked}
    assert root_client.post("/admin/games/game/", fields).status_code == 400


def test_selected_games_can_be_deleted(root_client, ada):
    fields = {"action": "delete_selected", "_selected_action": lost_game(ada).pk, "post": "yes"}
    root_client.post("/admin/games/game/", fields)
    assert not ada.games.exists()
