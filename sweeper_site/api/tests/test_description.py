"""Schemathesis asks every endpoint, in this process, and holds the answers to the description."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from contests.tests.playing import daily_game, win
from contests.tournaments.tests.holding import announce, play_round
from games.tests import playing
from leaderboard.rankings.ranking import SUMMED

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db, limits, monkeypatch):
    monkeypatch.setattr(limits.API_REQUESTS, "most", 10_000)
    # As Django's own test client does, to keep the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def known(ada, bea, mo, clock):
    """A value for each parameter of a path, on a site where every list has rows."""
    play_round(cup := announce(mo, ada, bea, round_count=1), clock, ada, bea)
    for player in (ada, bea):
        win(daily_game(player))
        games = [playing.won_game(player, level=level) for level in SUMMED]
    return {"name": "ada", "game": games[0].public_id, "code": cup.code}


def test_no_answer_is_an_error_or_outside_the_description(schema, known):
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) == 8
    for operation in operations:
        real = {each.name: known[each.name] for each in operation.path_parameters}
        for query in ({}, {"level": "overall", "limit": 1}):
            case = operation.Case(path_parameters=real, query=query)
            assert validated(case).status_code == 200
        ask(operation.as_strategy())
        if real and operation.query:
            ask(operation.as_strategy(path_parameters=real))
        if operation.query:
            ask(operation.as_strategy(GenerationMode.NEGATIVE))


def ask(cases):
    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(cases)
    def each(case):
        validated(case)

    each()


def validated(case):
    # Its client for an application in this process does not unpack gzip.
    return case.call_and_validate(checks=CHECKS, headers={"Accept-Encoding": "identity"})
