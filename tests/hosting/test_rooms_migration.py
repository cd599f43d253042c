import json

import pytest

from tests.hosting.test_interruptions import RECORD_OF, kill
from tests.stack.store import run_python

_CALL = "import django; django.setup(); from tests.hosting.contests_before_rooms import *; {}()"
_OLD_TABLES = ("race", "racer", "party", "member", "round")


def old_rows(installation):
    return [
        installation.execute(f"SELECT * FROM contests_{name} ORDER BY id") for name in _OLD_TABLES
    ]


@pytest.mark.parametrize("kind", ["empty", "on_postgresql"])
def test_races_and_parties_keep_their_results_though_the_upgrade_is_killed(request, kind):
    installation = request.getfixturevalue(kind)
    site = installation.site(SWEEPER_FAIR_PLAY="0")
    run_python(site, _CALL.format("fill"))
    before = old_rows(installation)
    for step in (r"default: INSERT INTO .contests_run", RECORD_OF.format("contests", "0006")):
        kill(installation, step, "migrate")
        assert old_rows(installation) == before
    installation.run("migrate")
    # A banned or removed player took no place. A held win had one in a party, but not in a race.
    assert json.loads(run_python(site, _CALL.format("report"))) == {
        "race": [[1, "bea"], [2, "cyd"], [None, "ada"]],
        "cut short": [[1, "bea"]],
        "rematch": ["22222222", "cyd", "ada"],
        "party": [[1, "Bee", 150], [2, "Mia", 144], [3, "Teacher", 10], [4, "Cy", 0]],
        "after round 2": [[1, "Bee", 294], [1, "Mia", 294], [3, "Teacher", 10], [4, "Cy", 0]],
    }
