import asyncio
import re
import subprocess
import sys
import sysconfig
import urllib.request
import zipfile
from pathlib import Path

import pytest

from tests.bot import Bot
from tests.hosting.installation import Installation
from tests.site import ROOT, Site
from tests.stack import store

APPS = ("accounts", "contests", "games", "leaderboard", "live", "sweeper_site")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT.anchor)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a source archive, which so proves to be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def sweeper(wheel, tmp_path_factory):
    """The installed command. It borrows the dependencies here, and so needs no network."""
    venv = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv)
    run(*pip, "install", "--no-deps", "--no-index", wheel)
    places = sysconfig.get_paths("venv", {"base": venv, "platbase": venv})
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(places["scripts"], "sweeper")


def read(address, cookie=""):
    with urllib.request.urlopen(
        urllib.request.Request(address, headers={"Cookie": cookie})
    ) as page:
        return page.read().decode(errors="replace")  # Icons are read too.


def test_the_wheel_holds_every_template_and_static_file_and_no_test(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    expected = {
        path.relative_to(ROOT).as_posix()
        for folder in (*APPS, "templates")
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
        and not re.search(r"/(tests/|conftest.py|__pycache__/|\.)", str(path.relative_to(ROOT)))
    }
    assert packed == {re.sub("^templates/", "sweeper_site/templates/", name) for name in expected}


def test_the_installed_site_plays_a_game_outside_the_checkout(sweeper, tmp_path):
    async def win(bot):
        async with bot:
            await bot.win()

    options = {"PYTHONPATH": "", "SWEEPER_FAIR_PLAY": "false"}
    with Site(tmp_path / "data", command=[sweeper], cwd=tmp_path, **options) as site:
        (cookie,) = store.sign_in_new_players(site, ["ada"])
        # A no-guess board, so that the solver's own process must find its code too.
        asyncio.run(win(bot := Bot(site.url, cookie, mode="no-guess")))
        store.check_all_stored_once(site, [bot])
        assert "/players/ada/" in read(f"{site.url}/leaderboard/?level=easy&mode=no-guess")
        files = re.findall(r'"(/static/[^"]+)"', read(f"{site.url}/play/", cookie))
        assert len([read(site.url + file) for file in files]) > 3
    assert "To make one: sweeper createsuperuser" in site.log.read_text()


def test_once_installed_it_keeps_its_data_in_the_users_folder(sweeper, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "SWEEPER_DATA_DIR": "", "PYTHONPATH": ""}
    Installation(tmp_path / "unused").run("migrate", command=[sweeper], **home)
    (database,) = tmp_path.rglob("sweeper.sqlite3")
    assert database.parent.name == "sweeper"
