from datetime import UTC, datetime

import pytest

from contests import limits
from contests.tournaments.models import Tournament
from contests.tournaments.tests.holding import announce
from leaderboard.groups.tests.grouping import make_group

FIELDS = {
    "title": "Friday Cup",
    "day": "2041-06-07",
    "time": "19:00",
    "time_zone": "Europe/Berlin",
    "level": "easy",
    "rounds": "3",
}


@pytest.fixture(autouse=True)
def _in_march(clock):
    clock.now = datetime(2041, 3, 1, tzinfo=UTC)


def send(client, **fields):
    return client.post("/tournaments/new/", FIELDS | fields, follow=True)


def test_a_moderator_announces_one_however_often_they_tap(mo, client_of, client):
    for _ in range(2):
        page = send(client_of(mo), title=" “Friday  <b>Cup</b>”\u200b")
    cup = Tournament.objects.get()
    assert (cup.title, cup.is_public) == ("Friday <b>Cup</b>", True)
    assert cup.starts_at == datetime(2041, 6, 7, 17, tzinfo=UTC)
    for shown in (page, client.get("/"), client.get("/tournaments/")):
        assert "Friday &lt;b&gt;Cup" in shown.text
        assert 'datetime="2041-06-07T17:00:00+00:00"' in shown.text
        assert "data-clock=" in shown.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"day": "2041-03-31", "time": "02:30"}, "skip this time"),
        ({"day": "2041-10-27", "time": "02:30"}, "comes twice"),
        ({"day": "2041-03-01", "time": "00:30"}, "That time has passed"),
        ({"day": "0001-01-01", "time": "00:00"}, "That time has passed"),
        ({"day": "9999-12-31", "time": "23:59", "time_zone": "America/Lima"}, "at most 365 days"),
        ({"day": "soon"}, "Enter a valid date"),
        ({"time_zone": "../etc"}, "errorlist"),
        ({"rounds": "21"}, "less than or equal to 20"),
        ({"level": "custom"}, "Select a valid choice"),
        ({"title": "x" * 61}, "at most 60 characters"),
        ({"title": "\u200b"}, "This field is required"),
    ],
)
def test_a_mistake_is_named_and_the_rest_is_kept(fields, cause, mo, client_of):
    page = send(client_of(mo), weekly="on", **fields)
    assert cause in page.text
    assert page.context["form"]["weekly"].value() is True
    assert not Tournament.objects.exists()


def test_an_owner_announces_for_their_own_group_alone(ada, bea, mo, client_of):
    own, other = make_group(ada, bea), make_group(mo, ada)
    for audience in ("", other.code):
        assert "errorlist" in send(client_of(ada), audience=audience).text
    assert send(client_of(bea), audience=own.code).status_code == 403
    assert 'id="new-tournament"' not in client_of(bea).get("/tournaments/").text
    assert f"?group={own.code}" in client_of(ada).get(own.get_absolute_url()).text
    send(client_of(ada), audience=own.code)
    cup = Tournament.objects.get()
    assert (cup.group, cup.is_public) == (own, False)
    assert cup.get_absolute_url() in client_of(bea).get(own.get_absolute_url()).text


def test_only_so_many_can_be_coming_for_one_audience(mo, client_of):
    for number in range(limits.MOST_COMING_TOURNAMENTS):
        announce(mo, title=f"Cup {number}")
    assert "At most 20 tournaments" in send(client_of(mo)).text
    assert "errorlist" not in send(client_of(mo), audience=make_group(mo).code).text
