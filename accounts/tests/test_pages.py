import pytest
from django.views.defaults import server_error

LAYOUT = 'class="site-header'


@pytest.mark.parametrize(
    "path",
    [
        "/account/",
        "/accounts/email/",
        "/accounts/logout/",
        "/accounts/inactive/",
        "/accounts/confirm-email/",
        "/accounts/confirm-email/no-such-key/",
        "/accounts/password/change/",
        "/accounts/password/reset/",
        "/accounts/password/reset/done/",
        "/accounts/password/reset/key/1-no-such-key/",
        "/accounts/password/reset/key/zzzzzzzzzzzzz-key/",
        "/accounts/password/reset/key/done/",
    ],
)
def test_every_account_page_has_the_layout(ada_client, path):
    response = ada_client.get(path)
    assert response.status_code == 200
    assert LAYOUT in response.text
    assert response.text.count("<h1>") == 1


@pytest.mark.parametrize(
    ("status", "path"),
    [(400, "/accounts/name-check/?" + "a&" * 1001), (403, "/admin/login/"), (404, "/nowhere/")],
    ids=["malformed", "forbidden", "missing"],
)
def test_error_pages_have_the_layout(ada_client, status, path):
    response = ada_client.get(path)
    assert response.status_code == status
    assert LAYOUT in response.text
    assert f'"status-code">{status}<' in response.text


def test_the_server_error_page_needs_no_database(rf):
    # This test has no `db` fixture, so a query would fail it.
    assert LAYOUT in server_error(rf.get("/")).text
