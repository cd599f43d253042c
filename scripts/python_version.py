"""Stops a Python that is too old, before it meets syntax that it cannot read."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Sweeper needs Python 3.11 or later, and this is " + sys.version.split()[0] + ":"
        " install a newer one, then run it as in `python3.11 scripts/run`."
    )
