import re
import subprocess
import sys

import pytest
from django.test import Client

from games.tests import playing
from sweeper_site.api.tests.asking import browser_of, program_of, status, with_token
from sweeper_site.api.v1 import description
from tests.site import ROOT

pytestmark = pytest.mark.django_db

RANKINGS = "/api/v1/rankings"


def test_an_answer_is_sent_again_only_when_it_has_changed(client, ada):
    known = {"If-None-Match": client.get(RANKINGS)["ETag"]}
    same = client.get(RANKINGS, headers=known)
    assert (same.status_code, same["Access-Control-Allow-Origin"]) == (304, "*")
    playing.won_game(ada)
    assert client.get(RANKINGS, headers=known).status_code == 200


def test_other_origins_may_read_only_what_a_visitor_sees(client, ada):
    for response in (client.get(RANKINGS), client.options(RANKINGS)):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
        assert not response.cookies
    for caller in (browser_of(ada), program_of(ada)):
        response = caller.get(RANKINGS)
        assert "Access-Control-Allow-Origin" not in response
        assert "private" in response["Cache-Control"]


def test_it_only_reads():
    client = Client(enforce_csrf_checks=True)
    assert client.head(f"{RANKINGS}/").status_code == 200
    for method in (client.post, client.put, client.delete):
        response = method(RANKINGS)
        assert (response.status_code, response["Allow"]) == (405, "GET, HEAD, OPTIONS")


def test_the_limit_counts_an_account_or_else_a_network(client, ada, bea, limits, monkeypatch):
    monkeypatch.setattr(limits.API_REQUESTS, "most", 2)
    adas = (program_of(ada), program_of(ada), browser_of(ada))
    assert [status(each, "feed") for each in adas] == [200, 200, 429]
    assert [status(each, "feed") for each in (client, with_token("wrong"))] == [200, 401]
    refused = client.get(RANKINGS)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert refused.json() == {"detail": "The limit is 2 requests in 60 seconds."}
    assert status(Client(REMOTE_ADDR="192.0.2.1"), "feed") == status(program_of(bea), "feed") == 200


def test_the_reference_has_every_endpoint_and_loads_nothing_from_elsewhere(client):
    page = client.get("/api/v1/docs").text
    assert [path for path in description()["paths"] if path not in page] == []
    assert not re.findall(r'(?:src|href)="(?:https?:)?//', page)


def test_the_site_starts_without_loading_ninja():
    code = "import sweeper_site.asgi, sweeper_site.urls, sys; sys.exit('ninja' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
