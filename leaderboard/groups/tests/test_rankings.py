import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import audience, changes
from leaderboard.groups import members
from leaderboard.groups.tests.grouping import make_group
from leaderboard.scores import set_standing
from leaderboard.tests.reading import EASY, crowd, listed, names_in, scored, text_of
from live import topics
from tests.cast import make_player, make_pupil, sign_in

PANEL = "/leaderboard/top3-panel/"


def top3_in(page):
    return names_in(re.search(r'(?s)<ol id="top3".*?</ol>', page.text)[0])


def test_the_page_has_the_top_3_of_any_ranking_among_members(ada, ada_client, bea, group):
    crowd(3)
    scored(ada, 30_000), scored(bea, 20_000), scored(ada, 90_000, level="hard")
    assert top3_in(ada_client.get(group.get_absolute_url())) == ["bea", "ada"]
    page = ada_client.get(group.get_absolute_url(), {"level": "hard"})
    assert top3_in(page) == ["ada"]
    assert f'href="/groups/{group.code}/rankings/?level=hard"' in page.text


def test_pages_own_rank_search_and_earlier_weeks_stay_in_the_group(ada, ada_client):
    players = crowd(32)
    group = make_group(ada, *players[2:])
    scored(ada, 99_000)
    scored(players[0], 5000, timezone.now() - timedelta(days=7))
    scored(players[5], 6000, timezone.now() - timedelta(days=14))
    address = f"/groups/{group.code}/rankings/"
    page = ada_client.get(address, {"period": "week"})
    assert names_in(page.text) == [*(f"p{n}" for n in range(3, 28)), "ada"]
    assert "Your rank · Go to it 31 ada" in text_of(page)
    assert "first-page." not in page.text
    assert top3_in(ada_client.get(page.context["earlier"].url)) == ["p6"]
    assert names_in(ada_client.get(page.context["own_url"]).text)[-2:] == ["p32", "ada"]
    assert names_in(ada_client.get(f"{address}find/?name=p2").text)[0] == "p20"


def test_the_leaderboard_and_the_own_profile_lead_to_groups(ada_client, group):
    assert (
        f"/groups/{group.code}/rankings/?level=hard"
        in ada_client.get("/leaderboard/?level=hard").text
    )
    assert 'href="/groups/"' in Client().get("/leaderboard/").text
    assert 'href="/groups/"' in ada_client.get("/players/ada/").text


def test_a_pupil_is_ranked_in_their_group_and_on_the_site_once_released(ada, bea):
    group = make_group(ada, pia := make_pupil("pia", ada, is_released=True))
    scored(pia, 5000), scored(ada, 9000)
    assert top3_in(sign_in(Client(), ada).get(group.get_absolute_url())) == ["pia", "ada"]
    assert (audience.may_see(ada.pk, pia), audience.may_see(bea.pk, pia)) == (True, False)
    assert listed() == [("ada", 9000)]
    assert EASY.entries_of([ada.pk, pia.pk], timezone.now())[0].rank == 1
    members.add(group, [bea])
    assert audience.may_see(bea.pk, pia)
    changes.make_member(pia)
    assert listed() == [("pia", 5000), ("ada", 9000)]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (lambda group, bea: scored(bea, 4000), ["bea", "ada"]),
        (lambda group, bea: set_standing(bea.scores.get(), "hidden"), ["ada"]),
        (lambda group, bea: changes.rename(bea, "bee"), ["ada", "bee"]),
        (lambda group, bea: changes.ban(bea), ["ada"]),
        (members.remove, ["ada"]),
        (lambda group, bea: members.add(group, crowd(1)), ["ada", "bea", "p1"]),
    ],
)
def test_each_change_refreshes_the_groups_top_3_after_its_commit(
    ada, bea, group, change, shown, monkeypatch, django_capture_on_commit_callbacks
):
    scored(ada, 5000), scored(bea, 9000)
    topic, refreshed = f"group-top3.{group.pk}/{EASY.key}", []
    monkeypatch.setattr("live.hub.deliver", refreshed.append)
    with django_capture_on_commit_callbacks(execute=True):
        change(group, bea)
        assert not refreshed
    assert topics.refreshed_with(topic) & set(refreshed)
    assert names_in(topics.snapshot(topic)) == shown


def test_a_win_costs_as_many_queries_in_20_groups_as_in_none(ada, bea):
    for _ in range(20):
        make_group(ada)
    counts = []
    for player in (ada, bea):
        with CaptureQueriesContext(connection) as queries:
            scored(player, 9000)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_game_page_remembers_a_group_until_one_chooses_again_or_leaves(ada, bea, bea_client):
    crowd(3)
    scored(bea, 30_000), scored(bea, 90_000, level="hard")
    assert "top3-group" not in bea_client.get("/play/").text
    first, second = make_group(ada, bea), make_group(bea, name="Other")
    assert top3_in(bea_client.get("/play/")) == ["p1", "p2", "p3"]
    for group in (second, first):
        chosen = bea_client.post(f"{PANEL}?level=hard", {"group": group.code})
        assert f"group-top3.{group.pk}/hard." in chosen.text
    elsewhere = sign_in(Client(), bea).get("/play/?level=easy")
    assert top3_in(elsewhere) == ["bea"]
    assert f'value="{first.code}" selected' in elsewhere.text
    assert "Your best 30.000 s" in text_of(elsewhere)
    assert len(top3_in(bea_client.post(PANEL, {"group": ""}))) == 3
    bea_client.post(PANEL, {"group": first.code})
    members.remove(first, bea)
    assert len(top3_in(bea_client.get(PANEL))) == 3


def test_a_pupils_game_page_has_their_newest_groups_top_3(ada):
    pia = make_pupil("pia", ada)
    scored(make_player("stranger"), 4000), scored(pia, 9000)
    make_group(ada, pia, name="A")
    newest = make_group(ada, pia, name="B")
    page = sign_in(Client(), pia).get("/play/")
    assert (top3_in(page), f"group-top3.{newest.pk}/" in page.text) == (["pia"], True)
    assert "Your best 9.000 s" in text_of(page)
