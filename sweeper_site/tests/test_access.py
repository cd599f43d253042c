"""Walks the URL configuration, and holds each route to its rule in access_rules.py."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.tests import playing
from sweeper_site.tests.access_rules import RULES, Who, example_arguments
from tests.cast import make_guest, make_player, sign_in

pytestmark = pytest.mark.django_db

INLINE_CODE = re.compile(
    r"<script(?![^>]*\b(?:src=|type=\"application/json\"))|<style|<[^>]+\s(?:on\w+|hx-on\S*|style)="
)


def walk(resolver, namespace="", captured=()):
    for route in resolver.url_patterns:
        names = (*captured, *route.pattern.regex.groupindex)
        if isinstance(route, URLResolver):
            yield from walk(route, f"{route.namespace}:" if route.namespace else namespace, names)
        else:
            yield f"{namespace}{route.name}", names


ALL_ROUTES = dict(walk(get_resolver()))
ROUTES = {name: names for name, names in ALL_ROUTES.items() if not name.startswith("admin:")}
ADMIN_ROUTES = sorted(ALL_ROUTES.keys() - ROUTES.keys() - {"admin:None", "admin:login"})


@pytest.fixture
def examples(ada):
    return example_arguments(playing.won_game(ada))


@pytest.fixture
def people(bea):
    moderator = make_player("mo", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    admin = make_player("root", is_staff=True, is_superuser=True)
    accounts = {Who.PLAYER: bea, Who.MODERATOR: moderator, Who.ADMIN: admin}
    return {Who.VISITOR: None, Who.GUEST: make_guest(), **accounts}


def address(route, examples):
    namespace = route.partition(":")[0]
    values = {name: examples.get(f"{namespace}:{name}", examples[name]) for name in ROUTES[route]}
    return reverse(route, kwargs=values)


def ask(method, path, player, **options):
    """Make a request, and undo whatever it did."""
    with transaction.atomic():
        client = Client(**options)
        if player:
            sign_in(client, player)
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    return response


def is_turned_away(response):
    target = urlsplit(response.get("Location", ""))
    to_sign_in = target.path in ("/", "/admin/login/") and "next=" in target.query
    return to_sign_in or response.status_code in (401, 403, 404, 405)


def gets_in(path, player):
    return not all(is_turned_away(ask(method, path, player)) for method in ("get", "post"))


def test_every_route_has_a_rule():
    assert ROUTES.keys() == RULES.keys()


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_admits_those_whom_its_rule_names(route, examples, people, settings):
    path, rule = address(route, examples), RULES[route]
    admitted = {who for who, player in people.items() if gets_in(path, player)}
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = True, False
    if gets_in(path, None):
        admitted.add(Who.OUTSIDER)
    assert gets_in(path, people[Who.GUEST]) == (Who.OUTSIDER in admitted)
    assert admitted == {who for who in Who if rule <= who < Who.OWNER}


def test_a_members_only_site_opens_nothing_but_parties_to_its_guests(examples, people, settings):
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    closed = [route for route in ROUTES if RULES[route] > Who.OUTSIDER]
    parties = {route for route in closed if route.startswith("party:")}
    for who, more in ((Who.VISITOR, ()), (Who.GUEST, ("games:steps", "preferences"))):
        opened = {route for route in closed if gets_in(address(route, examples), people[who])}
        assert opened - parties == {"live:poll", *more}
        assert "party:party" in opened
        assert "party:new" not in opened


@pytest.mark.parametrize("route", [name for name, names in ROUTES.items() if "public_id" in names])
def test_an_unfinished_game_is_nobody_elses_to_see(route, ada, people):
    path = address(route, example_arguments(playing.started_game(ada)))
    assert [who for who, player in people.items() if gets_in(path, player)] == []


@pytest.mark.parametrize("route", [name for name, names in ROUTES.items() if "public_id" in names])
def test_a_guests_game_is_nobody_elses_to_see(route, examples, people):
    path = address(route, examples | {"public_id": playing.lost_game(make_guest()).public_id})
    assert [who for who, player in people.items() if gets_in(path, player)] == []


def test_no_route_takes_a_post_from_another_site(examples, people):
    for route in ROUTES:
        response = ask(
            "post", address(route, examples), people[Who.ADMIN], enforce_csrf_checks=True
        )
        assert response.status_code in (403, 405), route


def test_every_page_obeys_a_strict_content_security_policy(examples, people):
    for route in ROUTES.keys() - {"healthz"}:
        for player in (None, people[Who.ADMIN]):
            response = ask("get", address(route, examples), player)
            policy = response["Content-Security-Policy"]
            assert "default-src 'self'" in policy
            assert "unsafe" not in policy
            if response.get("Content-Type", "").startswith(("text/", "image/svg")):
                assert response.streaming or not INLINE_CODE.findall(response.text), route


def test_the_admin_turns_visitors_guests_and_players_away(bea):
    guest = make_guest()
    examples = defaultdict(lambda: bea.pk, app_label="games")
    for route in ADMIN_ROUTES:
        path = reverse(route, kwargs={name: examples[name] for name in ALL_ROUTES[route]})
        for player in (None, guest, bea):
            for method in ("get", "post"):
                target = urlsplit(ask(method, path, player)["Location"])
                assert target.path in ("/", "/admin/login/", "/admin/"), route
