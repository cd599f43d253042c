"""`sweeper`, which sends itself $SIGNAL just before the first step that matches $BEFORE.

A step is a query with its parameters, or one of Python's audit events, such as `os.rename`.
"""

import os
import re
import signal
import sys

from django.db.backends.signals import connection_created

from sweeper_site.command_line import main

pending = [signal.Signals[os.environ["SIGNAL"]]]
before = re.compile(os.environ["BEFORE"])


def step(text):
    if pending and before.search(text):
        signal.raise_signal(pending.pop())


def watch_event(event, arguments):
    if event.startswith("os."):
        step(f"{event} {arguments}")


def watch_query(execute, sql, parameters, many, context):
    step(f"{context['connection'].alias}: {sql} {parameters}")
    return execute(sql, parameters, many, context)


def watch_connection(connection, **_):
    connection.execute_wrappers[:] = [watch_query]


if __name__ == "__main__":
    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(watch_event)
    connection_created.connect(watch_connection)
    main()
