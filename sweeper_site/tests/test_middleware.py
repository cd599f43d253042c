import asyncio

import pytest

from sweeper_site import middleware

PUBLIC = "https://sweeper.example.org"


def admitted(kind, peer="127.0.0.1", **headers):
    """The scope that the site gets, or None."""
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    seen = []

    async def site(scope, receive, send):
        seen.append(scope)

    async def nothing(*_):
        pass

    scope = {"type": kind, "scheme": "http", "client": [peer, 1234], "headers": pairs}
    wrap = middleware.read_proxy_headers if kind == "http" else middleware.check_origin
    asyncio.run(wrap(site)(scope, nothing, nothing))
    return seen[0] if seen else None


def test_without_a_proxy_a_forwarded_address_is_ignored():
    assert admitted("http", x_forwarded_for="192.0.2.9")["client"][0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "192.0.2.9", "192.0.2.9"),
        ("::ffff:127.0.0.1", "192.0.2.9:5000", "192.0.2.9"),
        ("::1", "[2001:db8::9]:5000", "2001:db8::9"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.9", "192.0.2.9"),
        ("127.0.0.1", "192.0.2.9, unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
    ],
)
def test_only_the_proxy_is_believed(configure, peer, forwarded, visitor):
    configure(SWEEPER_PUBLIC_URL=PUBLIC)
    assert admitted("http", peer, x_forwarded_for=forwarded)["client"][0] == visitor


def test_a_chain_of_trusted_proxies_is_followed(configure):
    configure(SWEEPER_TRUSTED_PROXIES="127.0.0.1 10.0.0.0/8")
    scope = admitted("http", x_forwarded_for="10.9.9.9, 192.0.2.9, 10.1.2.3")
    assert scope["client"][0] == "192.0.2.9"


@pytest.mark.parametrize("proxy", ["10.1.2.3", "100.64.0.7", "::ffff:172.16.0.2", "fdaa::3"])
def test_a_platforms_private_proxies_are_trusted_and_no_public_address_is(configure, proxy):
    configure(SWEEPER_TRUSTED_PROXIES="Private, none")
    scope = admitted("http", proxy, x_forwarded_for="198.51.100.1, 192.0.2.9, 192.168.0.5")
    assert scope["client"][0] == "192.0.2.9"


def test_a_proxy_that_names_no_scheme_causes_no_redirect_loop(configure):
    assert admitted("http", x_forwarded_proto="https")["scheme"] == "http"
    configure(SWEEPER_PUBLIC_URL=PUBLIC)
    assert admitted("http")["scheme"] == "https"
    assert admitted("http", x_forwarded_proto="http")["scheme"] == "http"


@pytest.mark.parametrize(
    ("env", "host", "origin", "allowed"),
    [
        ({}, "localhost:8000", "http://localhost:8000", True),
        ({}, "localhost:8000", "http://localhost:8001", False),
        ({}, "localhost:8000", "http://localhost", False),
        ({}, "localhost:8000", "null", False),
        ({}, "localhost:8000", "", False),
        ({}, "other.example", "http://other.example", False),
        ({"SWEEPER_LAN": 1}, "teacher.local:8000", "http://teacher.local:8000", True),
        ({"SWEEPER_LAN": 1}, "teacher.local:8000", "http://pupil.local:8000", False),
        ({"SWEEPER_PUBLIC_URL": PUBLIC}, "127.0.0.1:8000", PUBLIC, True),
        ({"SWEEPER_PUBLIC_URL": PUBLIC}, "sweeper.example.org", f"{PUBLIC}:8443", False),
        (
            {"SWEEPER_PUBLIC_URL": PUBLIC},
            "sweeper.example.org",
            "http://sweeper.example.org",
            False,
        ),
    ],
)
def test_a_socket_must_come_from_the_sites_own_page(configure, env, host, origin, allowed):
    configure(**env)
    assert bool(admitted("websocket", host=host, origin=origin)) == allowed


def test_an_unknown_host_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "other.example"})
    assert response.status_code == 400
    assert "SWEEPER_PUBLIC_URL" in response.text


def test_plain_http_leads_to_the_public_address(configure, client):
    configure(SWEEPER_PUBLIC_URL=f"{PUBLIC}:8443")
    response = client.get("/leaderboard/?level=easy", headers={"Host": "sweeper.example.org"})
    assert response["Location"] == f"{PUBLIC}:8443/leaderboard/?level=easy"


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/", "/static/site/logo.svg"])
def test_gzip_is_sent_only_to_those_who_accept_it(client, address):
    accepting, refusing = ["gzip", "gzip;q=0.5, br;q=0"], ["", "identity", "br"]
    for header in accepting + refusing:
        response = client.get(address, headers={"Accept-Encoding": header})
        assert response.has_header("Content-Encoding") == (header in accepting), header
        assert "Accept-Encoding" in response["Vary"]


@pytest.mark.django_db
def test_a_load_balancer_may_ask_by_any_address(configure, client, django_assert_num_queries):
    configure(SWEEPER_PUBLIC_URL="https://sweeper.example.org", SWEEPER_MEMBERS_ONLY=1)
    with django_assert_num_queries(1):
        response = client.get("/healthz", headers={"Host": "10.0.0.7:8000"})
    assert (response.status_code, response.json()) == (200, {"database": "ok", "redis": "unused"})
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    ("env", "header"),
    [
        ({}, "max-age=31536000"),
        ({"SWEEPER_HSTS_SUBDOMAINS": "true"}, "max-age=31536000; includeSubDomains; preload"),
    ],
)
def test_hsts_covers_other_names_only_when_asked_to(configure, client, env, header):
    configure(SWEEPER_PUBLIC_URL=PUBLIC, **env)
    response = client.get("/manifest.webmanifest", secure=True, headers={"Host": "localhost"})
    assert response["Strict-Transport-Security"] == header
