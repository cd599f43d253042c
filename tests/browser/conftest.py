"""Chromium, and a real Daphne that shares the tests' database file."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from contests import dealing
from tests.browser import chromium
from tests.browser.tab import PATIENCE_MS, Tab
from tests.network import Network
from tests.site import Site

# What migrations put there. The running site remembers some of its ids.
KEPT_TABLES = {"auth_group", "auth_group_permissions", "auth_permission", "django_content_type"}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running, in which Django would refuse to query.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        if browser is None:
            pytest.skip(chromium.HOW_TO_INSTALL)
        yield browser
        browser.close()
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(autouse=True)
def db(browser, django_db_setup, django_db_blocker):
    """Unlike pytest-django's, it commits, so that the site sees what a test stores."""
    with django_db_blocker.unblock():
        yield
        tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
        emptying = connection.ops.sql_flush(no_style(), sorted(tables - KEPT_TABLES))
        connection.ops.execute_sql_flush(emptying)


@pytest.fixture(autouse=True)
def deal_on_a_thread(monkeypatch):
    """Dealing waits for an event loop, and this thread already runs Playwright's."""
    deal = dealing.deal
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(dealing, "deal", lambda *args: thread.submit(deal, *args).result())
        yield


@pytest.fixture(scope="package")
def site(browser, django_db_setup):
    """Shared by all tests. Fair play is off, because they win faster than any hand."""
    with Site(settings.DATA_DIR, SWEEPER_FAIR_PLAY="0") as site:
        yield site


@pytest.fixture
def start_site(db):
    """Start a site of the test's own on the same database. Keywords are its environment."""
    sites = []

    def start(**env):
        sites.append(Site(settings.DATA_DIR, **env).start())
        return sites[-1]

    yield start
    for site in sites:
        site.kill()


@pytest.fixture
def network(site):
    """Make a Network in front of the shared site, or of another."""
    networks = []

    def make(to=site, **faults):
        networks.append(Network(to, **faults))
        return networks[-1]

    yield make
    for made in networks:
        made.close()


@pytest.fixture
def visit(browser, site, db):
    """Open a browser of its own at `path`, signed in as `player` if there is one.

    `via` is another site or a Network. Other keywords go to Playwright's new_context.
    """
    tabs = []

    def open_tab(path, player=None, via=site, **options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        tabs.append(tab := Tab(browser.new_context(**options), via.url))
        if player:
            tab.sign_in_as(player)
        return tab.go(path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.script_faults] == []
