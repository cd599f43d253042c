"""The site without its regular rereading of live topics, so that only a commit can send news."""

import sys

COMMAND = (sys.executable, "-m", "tests.stack.pushing")


def stop_rereading():
    from live import hub

    hub.RESYNC_SECONDS = 86_400


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    serve_with(stop_rereading)
