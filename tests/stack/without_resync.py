"""The site without its periodic reading of snapshots, which would hide a push that never came."""

import sys

COMMAND = (sys.executable, "-m", "tests.stack.without_resync")


def stop_resync():
    from live import hub

    assert hub.RESYNC_SECONDS
    hub.RESYNC_SECONDS = 3600


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    serve_with(stop_resync)
