import pytest
from django.urls import reverse

from leaderboard.groups.tests.grouping import make_group
from leaderboard.rankings import hidden
from leaderboard.rankings.ranking import ALL_TIME, RANKINGS
from leaderboard.tests.reading import scored, text_of
from sweeper_site.community.tests.owning import own

pytestmark = pytest.mark.django_db

QUERIES = {
    "today": "period=today",
    "week": "period=week",
    "flagless": "flagless=1",
    "rate": "by=rate",
    "efficiency": "by=efficiency",
    "overall": "level=overall",
}


@pytest.mark.parametrize("kind", QUERIES)
def test_a_hidden_kind_has_no_tab_and_its_address_gives_the_main_ranking(ada, ada_client, kind):
    own(hidden_rankings=[kind])
    group = reverse("groups:rankings", args=[make_group(ada).code])
    for path in ("/leaderboard/", group):
        response = ada_client.get(f"{path}?{QUERIES[kind]}")
        assert response.context["ranking"].key == "easy.classic.all.any"
        urls = " ".join(tab.url for tabs in response.context["filters"].values() for tab in tabs)
        assert [each for each, query in QUERIES.items() if query not in urls] == [kind]


def test_with_all_hidden_each_level_and_mode_keeps_one(client):
    own(hidden_rankings=hidden.Kind.values)
    assert [each for each in RANKINGS.values() if not hidden.covers(each)] == ALL_TIME
    response = client.get("/leaderboard/?date=2020-01-01")
    assert response.context["ranking"] == ALL_TIME[0]
    assert [name for name, tabs in response.context["filters"].items() if tabs] == ["level", "mode"]


def test_a_win_names_no_hidden_rank_but_is_counted_there(ada, ada_client):
    own(hidden_rankings=hidden.Kind.values)
    address = reverse("leaderboard:result", args=[scored(ada, 9000, bbbv=30).game.public_id])
    assert "Rank All time Time 1 Time" in text_of(ada_client.get(address))
    own(hidden_rankings=[])
    assert "Time 1 (1) 1 (1) 1 (1)" in text_of(ada_client.get(address))


def test_hidden_ratings_lead_to_the_best_games(client):
    assert "/leaderboard/ratings/" in client.get("/leaderboard/").text
    own(hidden_rankings=["ratings"])
    assert "/leaderboard/ratings/" not in client.get("/leaderboard/").text
    assert client.get("/leaderboard/ratings/").url == "/leaderboard/"
