import pytest

from accounts.tests.forms import HTMX, sign_up

pytestmark = pytest.mark.django_db
PAGE = "http://testserver/play/?level=hard"
BACK_TO_THE_PAGE = "/?next=/play/%3Flevel%3Dhard"


def test_an_expired_session_sends_htmx_to_sign_in_and_back_to_the_page(client):
    response = client.post("/accounts/email/", headers=HTMX | {"HX-Current-URL": PAGE})
    assert (response.status_code, response["HX-Redirect"]) == (200, BACK_TO_THE_PAGE)
    assert "Location" not in response


def test_a_plain_form_also_comes_back_to_its_page(client):
    assert client.post("/accounts/email/", headers={"Referer": PAGE}).url == BACK_TO_THE_PAGE


@pytest.mark.parametrize("page", ["https://elsewhere.invalid/x", "http://[", ""])
def test_a_page_of_another_site_is_ignored(client, page):
    response = client.get("/account/", headers=HTMX | {"HX-Current-URL": page})
    assert response["HX-Redirect"] == "/?next=/account/"


def test_a_followed_link_comes_back_to_its_target(client):
    assert client.get("/account/", headers={"Referer": PAGE}).url == "/?next=/account/"


def test_members_only_hides_the_rankings_but_not_the_way_in(client, settings):
    assert "data-live" in client.get("/").text
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = True, False
    assert "data-live" not in client.get("/").text
    for path in ["/leaderboard/", "/live/", "/players/ada/"]:
        assert client.get(path).url == f"/?next={path}"
    for path in ["/healthz", "/accounts/password/reset/", "/accounts/name-check/"]:
        assert client.get(path).status_code == 200
    sign_up(client)
    assert client.get("/leaderboard/").status_code == 200
