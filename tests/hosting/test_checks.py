"""The checks of scripts/test can fail."""

import sys

import pytest

from scripts import checks, pins, wheels
from tests.hosting.wheels import write_wheel


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_is_loud_and_fails_only_in_ci(tmp_path, monkeypatch, capsys, ci, status):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (tmp_path / "test_it.py").write_text("import pytest\ndef test(): pytest.skip('Install it.')")
    assert checks.run_all({"browser": [checks.PYTEST]}) == status
    assert "!!! SKIPPED in browser: Install it." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "package"), [("browser code", "Node.js"), ("translations", "gettext")]
)
def test_a_check_is_skipped_without_its_program_and_so_fails_ci(monkeypatch, capsys, name, package):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", "true")
    assert checks.run_all({name: checks.checks()[name]}) == 1
    assert f"Install {package}" in capsys.readouterr().out


def test_one_failed_check_fails_the_run_and_shows_its_output(capsys):
    good, bad = [sys.executable, "-c", "pass"], [sys.executable, "-c", "exit('the reason')"]
    assert checks.run_all({"good": [good], "bad": [good, bad]}) == 1
    assert "the reason\n" in (said := capsys.readouterr().out)
    assert said.endswith("Failed: bad\n")


def test_the_quick_checks_are_lint_types_and_the_apps_tests():
    quick, whole = checks.checks(quick=True), checks.checks()
    assert {"ruff", "mypy", "browser code", "tests on SQLite"} <= quick.keys() < whole.keys()
    assert {"tests/browser", "tests/stack", "tests on PostgreSQL"} <= whole.keys() - quick.keys()


@pytest.fixture
def project(tmp_path, monkeypatch):
    """It needs the package `site`, which needs `part`. Its folder stands in for the index."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UV_NO_CACHE", "1")
    (tmp_path / "scripts").mkdir()
    (tmp_path / "pyproject.toml").write_text(
        "project = {name = 'a', version = '1', dependencies = ['site<3']}\n"
        "dependency-groups.dev = ['part']\n"
        "tool.uv.pip = {no-index = true, find-links = ['.']}"
    )
    for path in pins.SOURCES:
        path.touch()
    write_wheel(tmp_path, "site", 1, "part")
    write_wheel(tmp_path, "part", 1)
    assert pins.main(["--write"]) == 0
    return tmp_path


def test_a_newly_published_version_changes_no_pin_until_it_is_asked_for(project):
    write_wheel(project, "part", 2)
    assert pins.main([]) == 0
    assert pins.main(["--write", "--upgrade-package=part"]) == 0
    assert all("part==2" in path.read_text() for path in pins.SOURCES)


def test_a_missing_pin_and_a_needless_one_are_named(project, capsys):
    pinned = project / "requirements.txt"
    pinned.write_text(pinned.read_text().replace("part==", "unwanted=="))
    assert pins.main([]) == 1
    assert "-unwanted==1\n+part==1" in capsys.readouterr().out


def test_a_pin_outside_the_declared_range_is_named(project, capsys):
    write_wheel(project, "site", 3, "part")
    pinned = project / "requirements.txt"
    pinned.write_text(pinned.read_text().replace("site==1", "site==3"))
    assert pins.main([]) == 1
    assert "-site==3\n+site==1" in capsys.readouterr().out


def test_a_pin_with_no_wheel_for_a_system_is_named(project, monkeypatch, capsys):
    monkeypatch.setattr(wheels, "PYTHONS", ["3.11"])
    assert wheels.main() == 0
    (project / "part-1-py3-none-any.whl").unlink()
    tags = "macosx_11_0_x86_64.macosx_15_0_arm64.win_amd64.manylinux2014_x86_64"
    write_wheel(project, "part", 1, tag=f"py3-none-{tags}.manylinux2014_aarch64")
    assert wheels.main() == 1
    assert "missing for Apple silicon with Python 3.11." in capsys.readouterr().out
