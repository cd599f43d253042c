import html
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from leaderboard.tests.reading import crowd, names_in, scored, text_of


def numbered(first, last):
    return [f"p{n}" for n in range(first, last + 1)]


def poll_address(response):
    return html.unescape(re.search(r'id="below-top3"\s+hx-get="(.*?)"', response.text)[1])


def test_each_page_has_the_top_3_and_its_share_of_the_rest(db, client):
    crowd(28)
    first, second = client.get("/leaderboard/"), client.get("/leaderboard/?page=2")
    assert names_in(first.text) == numbered(1, 25)
    assert names_in(second.text) == numbered(1, 3) + numbered(26, 28)
    assert "Next" in text_of(first)
    assert "Next" not in text_of(second)
    assert "UTC" in text_of(first)


def test_a_page_that_does_not_exist_gives_the_nearest(db, client):
    crowd(26)
    pages = {"9": 2, "9" * 5000: 2, " 02 ": 2, "0": 1, "-2": 1, "x": 1, "²": 1, "\0": 1}
    for asked, number in pages.items():
        assert client.get("/leaderboard/", {"page": asked}).context["page"].number == number


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("level=hard&mode=no-guess&period=week&flagless=1", "hard.no-guess.week.flagless"),
        ("level=+HARD+&mode=No+guess&period=this_week&flagless=0", "hard.no-guess.week.any"),
        ("by=Efficiency&level=field", "field.classic.all.any.efficiency"),
        ("by=3BV/s", "easy.classic.all.any.rate"),
        ("level=Overall&by=rate&period=today", "overall.classic.today.any"),
        ("level=custom&mode=%00&period=%ff&flagless=<b>", "easy.classic.all.any"),
    ],
)
def test_an_address_gives_its_ranking_or_the_nearest(db, client, query, key):
    assert f'data-live="top3.{key}"' in client.get(f"/leaderboard/?{query}").text


def test_a_filters_link_keeps_the_other_filters(db, client):
    page = client.get("/leaderboard/?level=hard&period=today&flagless=1").text
    assert '"/leaderboard/?level=field&amp;period=today&amp;flagless=1">Field' in page


def test_every_score_links_to_its_replay_and_can_be_reported(db, client):
    players = crowd(4)
    page = client.get("/leaderboard/").text
    for player in players:
        for route in ("replays:replay", "moderation:report"):
            assert f'href="{reverse(route, args=[player.games.get().public_id])}"' in page


@pytest.mark.parametrize("others", [1, 30])
def test_a_player_sees_their_rank_wherever_it_is_in_the_same_few_queries(
    ada, ada_client, others, django_assert_max_num_queries
):
    crowd(others)
    scored(ada, 99_000)
    with django_assert_max_num_queries(14):
        page = ada_client.get("/leaderboard/")
    assert f"{others + 1} ada" in text_of(page).split("Your rank")[1]
    assert ("Go to it" in page.text) == (others == 30)


def test_a_player_without_a_rank_is_told_what_to_do(ada_client):
    assert "Win a game to get one" in ada_client.get("/leaderboard/").text


def test_the_poll_answers_only_when_the_list_has_changed(ada, client):
    crowd(3)
    address = poll_address(client.get("/leaderboard/"))
    assert client.get(address).status_code == 204
    scored(ada, 99_000)
    assert names_in(client.get(address).text) == ["ada"]


def test_an_open_page_follows_the_day_rolling_over(db, client, monkeypatch):
    crowd(4)
    address = poll_address(client.get("/leaderboard/?period=today"))
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    rest = client.get(address)
    assert names_in(rest.text) == []
    assert f"Wins on {date_format(tomorrow.date())}." in rest.text
    topic = "top3.easy.classic.today.any"
    assert names_in(client.get(reverse("live:poll"), {"topic": topic}).json()[topic]) == []


def test_rows_show_the_ranked_figure_and_the_others(ada, bea, client):
    scored(ada, 10_000, bbbv=20, clicks=16)
    scored(bea, 12_000, bbbv=30, clicks=40)
    rows = {
        "time": r"1 ada .* 3BV 20 2\.00 3BV/s 10\.000 s 2 bea",
        "rate": r"1 bea .* 12\.000 s 3BV 30 2\.50 3BV/s 2 ada",
        "efficiency": r"1 ada .* 10\.000 s 3BV 20 2\.00 3BV/s 125% 2 bea",
    }
    for by, row in rows.items():
        text = text_of(client.get("/leaderboard/", {"by": by}))
        assert re.search(row, text), text
        assert "3BV is the fewest left clicks" in text


def test_overall_shows_the_sum_and_links_each_of_its_games(ada, bea, client):
    scores = [scored(ada, ms, level=level) for level, ms in [("easy", 5000), ("medium", 30_000)]]
    scores.append(scored(ada, 100_001, level="hard"))
    scored(bea, 1000)
    page = client.get("/leaderboard/?level=overall")
    assert "Easy 5.000 Medium 30.000 Hard 100.001 135.001 s" in text_of(page)
    assert names_in(page.text) == ["ada"]
    for score in scores:
        assert reverse("replays:replay", args=[score.game.public_id]) in page.text


def chosen_name(response):
    return names_in(response.text.split('id="chosen"')[1])[0]


def test_go_to_it_finds_the_row_even_after_it_has_moved_to_another_page(ada, bea, ada_client):
    crowd(49)
    scored(ada, 99_000)
    link = html.unescape(
        re.search(r'href="(.*?)">Go to it', ada_client.get("/leaderboard/").text)[1]
    )
    assert link.endswith("#chosen")
    opened = ada_client.get(link)
    assert (opened.context["page"].number, chosen_name(opened)) == (2, "ada")
    scored(bea, 1000)
    for later in (ada_client.get(link), ada_client.get(poll_address(opened))):
        assert (later.context["page"].number, chosen_name(later)) == (3, "ada")


@pytest.mark.parametrize("player", ["0", "987654", "9" * 18, "9" * 5000, "²", "-1", "\0"])
def test_a_link_to_nobodys_row_gives_the_first_page(db, client, player):
    crowd(4)
    assert names_in(client.get("/leaderboard/", {"player": player}).text) == numbered(1, 4)


def test_the_poll_brings_my_place_after_a_first_win(ada, ada_client):
    crowd(3)
    page = ada_client.get("/leaderboard/")
    assert "My place" not in text_of(page)
    scored(ada, 99_000)
    assert "My place" in text_of(ada_client.get(poll_address(page)))
