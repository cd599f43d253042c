import contextlib
import tempfile

from benchmarks.play import hand, server
from games import engine
from tests.site import Site
from tests.stack import store


@contextlib.contextmanager
def running_site():
    with tempfile.TemporaryDirectory(prefix="sweeper-bench-") as folder:
        environment = {"DATABASE_URL": "", "REDIS_URL": "", "SWEEPER_FAIR_PLAY": "0"}
        with Site(folder, server.COMMAND, **environment) as site:
            yield site


def plan_newest_game(site, random):
    columns = "width, height, mine_count, tiles, mines"
    ((width, height, count, tiles, mines),) = store.query(
        site, f"SELECT {columns} FROM games_game ORDER BY id DESC LIMIT 1"
    )
    grid = engine.Grid(width, height)
    return hand.plan(engine.Position(grid, count, tiles), engine.Minefield(grid, mines), random)


def report(name, figure, most=None, least=None, unit="×"):
    """Print a figure, and give whether it meets its target."""
    holds = (most is None or figure <= most) and (least is None or figure >= least)
    target = f"at most {most}" if most is not None else f"at least {least}" if least else ""
    print(f"{name:<68}{figure:>8.2f} {unit:<3}{target:>14}{'' if holds else '  MISSED'}")
    return holds
