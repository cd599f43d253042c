import html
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


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Łukasz", "lukasz"),
        ("Søren", "soren"),
        ("Đorđe", "dorde"),
        ("Æsa", "aesa"),
        ("Þóra", "thora"),
        ("Oʻtkir", "otkir"),
        ("Lukasz", "łuk"),
        ("مُحَمَّد", "محمد"),
    ],
)
def test_a_letter_that_a_keyboard_lacks_is_found_by_the_plain_one(db, client, name, typed):
    scored(make_player(name), 9000)
    assert names_in(find(client, typed).text) == [name]


def test_the_name_that_was_typed_comes_first_whatever_its_rank(db, client):
    for number, name in enumerate(["nandu_x", "Nandu", "ñandú"]):
        scored(make_player(name), 9000 + number)
    assert names_in(find(client, "Ñandú").text) == ["ñandú", "Nandu", "nandu_x"]
    assert names_in(find(client, "@nandu").text) == ["Nandu", "ñandú", "nandu_x"]
    assert names_in(find(client, "nan").text) == ["nandu_x", "Nandu", "ñandú"]


def test_every_tab_keeps_the_search(db, client):
    make_player("Zoë")
    page = client.get("/leaderboard/", {"name": "zoë"})
    tabs = "".join(re.findall(r'(?s)<nav class="tabs".*?</nav>', page.text))
    addresses = set(re.findall(r'href="([^"]+)"', tabs))
    assert len(addresses) > 8
    for address in addresses:
        assert "Zoë No rank here" in text_of(client.get(html.unescape(address)))


def test_ranks_are_those_of_the_ranking_shown_and_others_are_said_to_have_none(db, client):
    players = crowd(11)
    scored(players[10], 9000, level="hard")
    assert names_in(find(client, "p1").text) == ["p1", "p10", "p11"]
    found = find(client, "p1", level="hard")
    assert text_of(found).startswith("– p1 No rank here 1 p11")
    assert text_of(found).endswith("– p10 No rank here")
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
