import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from accounts import changes, deletion
from leaderboard.groups.tests.grouping import make_group
from leaderboard.ratings import limits, recording
from leaderboard.ratings.ranking import RatingRanking
from leaderboard.ratings.tests.rated import establish, race, work_out
from leaderboard.tests.reading import names_in, text_of
from tests.cast import make_player, make_pupil, sign_in

PAGE = "/leaderboard/ratings/"


def crowd(count):
    """Players p1, p2, ... who rank in that order."""
    return [establish(make_player(f"p{n}"), 2000 - n).player for n in range(1, count + 1)]


def poll_of(page):
    return unescape(re.search(r'id="ratings" hx-get="([^"]+)"', page.text)[1])


def test_the_leaderboard_leads_to_the_ratings_and_an_empty_one_says_what_to_do(ada_client):
    assert f'href="{PAGE}"' in ada_client.get("/leaderboard/").text
    for words in ("Nobody has a rank yet", "You get a rank after 10 more"):
        assert words in text_of(ada_client.get(PAGE))


def test_only_the_established_ratings_of_active_members_are_ranked(ada, bea, ada_client):
    _, banned, deleted = crowd(3)
    changes.ban(banned), deletion.erase(deleted)
    establish(make_pupil("pia", bea), 2500)
    establish(ada, 2400, played_at=timezone.now() - limits.ACTIVE_FOR)
    race(bea, make_player("cyd"))
    page = ada_client.get(PAGE)
    assert (names_in(page.text), "brings your rank back" in page.text) == (["p1"], True)
    assert "pia" not in names_in(ada_client.get(f"{PAGE}find/?name=p").text)


def test_the_tenth_result_establishes_a_rating(ada, bea, client):
    for _ in range(limits.ESTABLISHED_AFTER - 1):
        race(ada, bea)
    assert names_in(client.get(PAGE).text) == []
    assert "Provisional" in client.get("/players/ada/").text
    race(ada, bea)
    assert names_in(client.get(PAGE).text) == ["ada", "bea"]
    profile = text_of(client.get("/players/bea/"))
    assert ("Provisional" in profile, "Rank 2" in profile) == (False, True)


def test_a_players_own_rank_is_their_row_also_among_equals(db):
    now, ranking = timezone.now(), RatingRanking()
    for number, (points, days) in enumerate([(1500, 1), (1600, 1), (1500, 2), (1500, 1)]):
        establish(make_player(f"p{number}"), points, now - timedelta(days))
    listed = ranking.entries(now, 0, 10)
    assert [entry.name for entry in listed] == ["p1", "p2", "p0", "p3"]
    assert ranking.entries_of([entry.player_id for entry in listed], now) == listed


def test_it_is_paged_and_searched_like_any_ranking(client, db):
    last = crowd(27)[-1]
    first_page = sign_in(client, last).get(PAGE)
    assert names_in(first_page.text) == [f"p{n}" for n in (*range(1, 26), 27)]
    following = unescape(re.search(r'rel="next"\s+href="([^"]+)"', first_page.text)[1])
    for address in (following, f"{PAGE}?page=99", f"{PAGE}?player={last.pk}"):
        assert names_in(client.get(address).text) == ["p1", "p2", "p3", "p26", "p27"]
    found = client.get(f"{PAGE}find/", {"name": " @P27 "})
    assert re.search(r"27 p27 .* 1973 Go to it", text_of(found))
    assert f"{PAGE}?player={last.pk}#chosen" in found.text


def test_a_poll_brings_the_rows_only_when_they_have_changed(client, ada):
    crowd(30)
    address = poll_of(client.get(f"{PAGE}?page=2"))
    assert client.get(address).status_code == 204
    establish(ada, 2200)
    assert names_in(client.get(address).text)[:4] == ["ada", "p1", "p2", "p25"]


def test_a_group_ranks_the_ratings_of_its_members(ada, bea, client):
    _, member, _ = crowd(3)
    address = make_group(ada, member).get_absolute_url()
    establish(ada, 1400)
    card = sign_in(client, ada).get(address).text.partition('id="group-ratings"')[2]
    page = client.get(f"{address}rankings/ratings/")
    assert names_in(card.partition("</section>")[0]) == names_in(page.text)[:2] == ["p2", "ada"]
    assert names_in(client.get(f"{address}rankings/ratings/find/?name=p").text) == ["p2"]
    assert sign_in(client, bea).get(poll_of(page)).status_code == 404


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_profile_has_the_rating_and_a_dot_for_each_result(ada, bea, client, language):
    def section():
        page = client.get("/players/ada/", headers={"accept-language": language})
        return page.text.partition('id="rating"')[2].partition("</section>")[0]

    assert not section()
    race(ada, bea)
    assert 'data-rating="1563"' in section()
    race(bea, ada), race(ada, bea)
    assert section().count("<circle") == 3
    recording.set_banned_for_cheating(bea, True, timezone.now())
    work_out()
    assert not section()
