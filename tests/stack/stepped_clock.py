"""The site on a machine whose wall clock a test can step, as an administrator or NTP would."""

import os
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from tests.site import Site
from tests.stack.extended import serve_with


class SteppedSite(Site):
    def __init__(self, data_dir, noticeably=False):
        """Unless the clock steps `noticeably`, the site takes the new time for the true one."""
        super().__init__(data_dir, (sys.executable, "-m", __name__), SWEEPER_FAIR_PLAY="0")
        self._shift = Path(data_dir) / f"clock-shift-{self.port}"
        self.env["CLOCK_SHIFT_FILE"] = str(self._shift)
        self.env["CLOCK_STEPS"] = "yes" * noticeably
        self.set_clock(timezone.now())

    def set_clock(self, moment):
        """The site's clock runs on from `moment`."""
        draft = self._shift.with_suffix(".new")
        draft.write_text(str((moment - timezone.now()).total_seconds()))
        draft.replace(self._shift)


def _shift_the_clock():
    real_time, shift = time.time, Path(os.environ["CLOCK_SHIFT_FILE"])

    def shifted_time():
        return float(shift.read_text()) + real_time()

    timezone.now = lambda: datetime.fromtimestamp(shifted_time(), UTC)
    if os.environ["CLOCK_STEPS"]:
        time.time = shifted_time


if __name__ == "__main__":
    serve_with(_shift_the_clock)
