import re

import pytest

from leaderboard.rankings import search
from leaderboard.rankings.search import MOST_FOUND
from leaderboard.tests.reading import crowd, names_in, scored, text_of
from tests.cast import make_player


def find(client, name, **query):
    return client.get("/leaderboard/find/", {"name": name, **query})


def test_a_name_is_found_however_it_is_typed(db, client):
    crowd(2)
    scored(make_player("José_M"), 99_000)
    scored(make_player("李小龙"), 98_000)
    for typed in ("josé_m", " JOSE ", "@Jos", "ｊｏｓｅ", "Jose\u0301", "jose _m", "\u200bjo"):
        assert text_of(find(client, typed)).startswith("4 José_M"), typed
    assert names_in(find(client, "李").text) == ["李小龙"]


def test_ranks_are_those_of_the_ranking_shown_and_others_are_said_to_have_none(db, client):
    players = crowd(11)
    scored(players[10], 9000, level="hard")
    assert names_in(find(client, "p1").text) == ["p1", "p10", "p11"]
    found = find(client, "p1", level="hard")
    assert text_of(found).startswith("1 p11")
    assert text_of(found).endswith("p1 No rank here – p10 No rank here")
    assert f'"/leaderboard/?level=hard&amp;player={players[10].pk}#chosen"' in found.text


def test_a_rank_far_down_is_counted_only_on_the_players_row(db, client, monkeypatch):
    monkeypatch.setattr(search, "LAST_RANK", 10)
    last = crowd(11)[-1]
    assert re.fullmatch(r"1 p1 .* 10 p10 .* 10\+ p11 .*", text_of(find(client, "p1")))
    assert "11 p11" in text_of(client.get("/leaderboard/", {"player": last.pk}))


def test_many_matches_are_cut_short_and_say_so(db, client):
    crowd(MOST_FOUND + 1)
    found = find(client, "p")
    assert len(names_in(found.text)) == MOST_FOUND
    assert "Type more of the name" in found.text


def test_a_banned_player_is_not_found(ada, client):
    scored(ada, 9000)
    ada.status = "banned"
    ada.save()
    assert text_of(find(client, "ada")) == "No player’s name begins with “ada”."


@pytest.mark.parametrize("typed", ["%", "_", "<b>", "a\0z", "x" * 5000])
def test_odd_text_stays_text_and_finds_nobody(ada, client, typed):
    page = find(client, typed).text
    assert "No player" in page
    assert "<b>" not in page


def test_an_empty_search_shows_nothing_and_the_form_works_without_scripts(ada, client):
    assert text_of(find(client, " ")) == ""
    assert "ada No rank here" in text_of(client.get("/leaderboard/?name=Ada"))
