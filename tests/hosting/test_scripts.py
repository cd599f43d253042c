"""scripts/run in a checkout whose site and requirements are tiny stand-ins."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.hosting.wheels import write_wheel
from tests.site import ROOT

SITE = "import os, sys, django; print(django.version, os.path.basename(os.getcwd()), sys.argv[1:])"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", root / "scripts", ignore=shutil.ignore_patterns("javascript"))
    (root / "sweeper_site").mkdir()
    (root / "sweeper_site" / "__main__.py").write_text(SITE)
    (root / "elsewhere").mkdir()
    pin(root, 1)
    return root


def pin(root, version):
    (root / "requirements.txt").write_text(f"django=={version}\n")
    write_wheel(root.parent, "django", version)


def start(root, *arguments, python=(sys.executable,), **env):
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": root.parent.as_uri()}
    return subprocess.Popen(
        [*python, root / "scripts" / "run", *arguments],
        cwd=root / "elsewhere",
        env=os.environ | offline | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def lines(process):
    return process.communicate(timeout=300)[0].splitlines()


def test_a_half_made_venv_is_rebuilt_once_and_then_follows_the_pins(checkout):
    (debris := checkout / ".venv" / "bin").mkdir(parents=True)
    (debris / "python").symlink_to(checkout / "gone")
    together = [lines(run) for run in [start(checkout, "a b"), start(checkout, "a b")]]
    assert [said[-1] for said in together] == ["1 elsewhere ['a b']"] * 2
    assert str(together).count("Installing") == 1
    assert lines(start(checkout)) == ["1 elsewhere []"]

    (checkout / "requirements.txt").write_text("django==2\n")
    assert lines(start(checkout))[-1].startswith("pip could not install")
    for version in (2, 1):
        pin(checkout, version)
        assert lines(start(checkout))[-1] == f"{version} elsewhere []"

    # Drivers are installed only for a site that uses them, and then even a missing one is named.
    (checkout / "requirements.txt").write_text("django==1\npsycopg==1\nredis==1\n")
    write_wheel(checkout.parent, "redis", 1)
    assert lines(start(checkout)) == ["1 elsewhere []"]
    assert lines(start(checkout, REDIS_URL="redis://localhost"))[-1] == "1 elsewhere []"
    assert list(checkout.glob(".venv/lib/*/site-packages/redis"))
    assert "psycopg==1" in str(lines(start(checkout, DATABASE_URL="postgresql:///a")))


def test_an_old_python_gets_one_line(checkout):
    pretend = (
        "import os, runpy, sys; sys.version_info = (3, 10, 0);"
        " sys.path.insert(0, os.path.dirname(sys.argv[1])); runpy.run_path(sys.argv[1])"
    )
    (line,) = lines(run := start(checkout, python=(sys.executable, "-c", pretend)))
    assert line.startswith("Sweeper needs Python 3.11 or later")
    assert run.returncode == 1
    ast.parse((ROOT / "scripts" / "launch.py").read_text(), feature_version=(3, 6))


def test_a_python_without_venv_gets_one_line(checkout, tmp_path):
    # As Debian's does without python3-venv.
    (tmp_path / "venv.py").write_text("print('ensurepip is not\\navailable.'); raise SystemExit(1)")
    (line,) = lines(start(checkout, PYTHONPATH=str(tmp_path)))
    assert f"apt install python3.{sys.version_info.minor}-venv" in line
    assert not (checkout / ".venv").exists()
