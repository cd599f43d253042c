"""The checks of scripts/test can fail."""

import shutil
import sys

import pytest

from scripts import checks, pins
from tests.site import ROOT


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_is_loud_and_fails_only_in_ci(tmp_path, monkeypatch, capsys, ci, status):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (tmp_path / "test_it.py").write_text("import pytest\ndef test(): pytest.skip('Install it.')")
    assert checks.run_all({"browser": [checks.PYTEST]}) == status
    assert "!!! SKIPPED in browser: Install it." in capsys.readouterr().out


def test_browser_code_is_skipped_without_node_and_so_fails_ci(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", "true")
    assert checks.run_all({"browser code": checks.checks()["browser code"]}) == 1
    assert "Install Node.js" in capsys.readouterr().out


def test_one_failed_check_fails_the_run_and_shows_its_output(capsys):
    good, bad = [sys.executable, "-c", "pass"], [sys.executable, "-c", "exit('the reason')"]
    assert checks.run_all({"good": [good], "bad": [good, bad]}) == 1
    assert "the reason\n" in (said := capsys.readouterr().out)
    assert said.endswith("Failed: bad\n")


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert pins.main(["--write"]) == 0
    return tmp_path


def test_a_missing_pin_and_a_needless_one_are_named(project, capsys):
    pinned = project / "requirements.txt"
    pinned.write_text(pinned.read_text().replace("sqlparse==", "unwanted=="))
    assert pins.main([]) == 1
    assert "lacks sqlparse==" in (said := capsys.readouterr().out)
    assert "has unwanted==" in said


def test_a_pin_outside_the_declared_range_is_named():
    with pytest.raises(SystemExit, match="django<4 is needed"):
        pins.needed(["django<4"])
