"""deploy/compose.yaml, as Compose reads it. No engine is needed for that."""

import json
import shutil
import subprocess

from tests.site import ROOT
from tests.stack.servers import find_program

SETTINGS = """
POSTGRES_PASSWORD=abc123
SWEEPER_JOIN_CODE=otter # class 7b
SWEEPER_MAIL_FROM="Mines <mines@example.org>" # The sender
SECRET_KEY='a$b#c'
REDIS_URL=redis://elsewhere/1
"""


def test_a_comment_and_quotes_are_no_part_of_a_value(tmp_path):
    folder = shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    (folder / ".env").write_text(SETTINGS)
    command = [find_program("docker-compose"), "config", "--format=json"]
    env = {"HOME": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/no-engine"}
    printed = subprocess.check_output(command, cwd=folder, env=env, text=True)
    # It prints a file that it could read again, so it doubles each $.
    found = json.loads(printed.replace("$$", "$"))["services"]["site"]["environment"]
    assert found["SWEEPER_JOIN_CODE"] == "otter"
    assert found["SWEEPER_MAIL_FROM"] == "Mines <mines@example.org>"
    assert (found["SECRET_KEY"], found["PGPASSWORD"]) == ("a$b#c", "abc123")
    assert found["REDIS_URL"] == "redis://elsewhere/1"
    assert found["DATABASE_URL"] == "postgresql://sweeper@postgres/sweeper"
