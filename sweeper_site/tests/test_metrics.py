import asyncio
import math

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from games.play import connection
from games.solver import pool, service
from games.tests.page import Page, step
from games.tests.playing import new_game, won_game
from sweeper_site import metrics, page_queue

pytestmark = pytest.mark.django_db(transaction=True)


async def hang(scope, receive, send):
    await asyncio.Event().wait()


@pytest.fixture
def site(settings, monkeypatch):
    settings.SWEEPER_METRICS_TOKEN = "sésame"
    for observed in (connection, pool):
        monkeypatch.setattr(observed, "observers", [])
    return metrics.Metrics(page_queue.limit_requests(hang))


async def ask(site, authorization="Bearer sésame"):
    headers = [(b"authorization", authorization.encode())]
    return await HttpCommunicator(site, "GET", "/metrics", headers=headers).get_response(60)


async def scrape(site):
    families = text_string_to_metric_families((await ask(site))["body"].decode())
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


@pytest.mark.parametrize("authorization", ["", "Bearer ", "Bearer sés", "Basic sésame"])
def test_it_takes_the_token(site, authorization):
    answer = async_to_sync(ask)(site, authorization)
    assert answer["status"] == 401
    assert b"sweeper_" not in answer["body"]


def test_without_a_token_there_is_no_such_page_and_nothing_is_measured():
    from sweeper_site import asgi

    assert not isinstance(asgi.site, metrics.Metrics)
    assert connection.observers == pool.observers == []


def test_moves_and_cases_are_counted_and_heartbeats_and_refusals_are_not(site, ada, bea):
    won_game(bea, 200)
    game, page = new_game(ada), Page(ada)
    page.send(step(game, "flag", 3), step(game, "flag", 4, 2))
    page.send()
    assert page.send(step(game, "flag", 5, 9)).refusal
    figures = async_to_sync(scrape)(site)
    assert all(name.startswith("sweeper_") for name in figures)
    assert (figures["sweeper_moves_total"], figures["sweeper_move_seconds_count"]) == (2, 1)
    assert figures["sweeper_move_seconds_sum"] > 0
    assert (figures["sweeper_moderation_queue"], figures["sweeper_writer_queue"]) == (1, 0)


@async_to_sync
async def while_open(site, *scopes):
    tasks = [asyncio.create_task(site(scope, None, None)) for scope in scopes]
    during = await scrape(site)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    return during, await scrape(site)


def test_it_answers_while_pages_wait_and_counts_them(site, monkeypatch):
    monkeypatch.setattr(page_queue, "SECONDS_COUNTED", 3600)
    figures = while_open(site, *[{"type": "http", "path": "/play/"}] * 3)
    assert [each["sweeper_page_queue"] for each in figures] == [2, 0]


def test_open_sockets_are_counted(site):
    site.application = hang
    figures = while_open(site, *[{"type": "websocket", "path": "/ws/live/"}] * 2)
    assert [each["sweeper_sockets live"] for each in figures] == [2, 0]
    assert figures[0]["sweeper_sockets play"] == 0


def test_the_solvers_time_is_counted(site):
    @async_to_sync
    async def deal():
        await service.run(service.LESSONS, None, abs, -1)
        async with asyncio.timeout(60):
            while not (await scrape(site)).get("sweeper_solver_seconds_sum lessons"):
                await asyncio.sleep(0.01)

    deal()


def test_it_answers_while_the_database_is_down(site, monkeypatch):
    def down():
        raise OperationalError

    monkeypatch.setattr(metrics, "queue_size", down)
    assert math.isnan(async_to_sync(scrape)(site)["sweeper_moderation_queue"])
