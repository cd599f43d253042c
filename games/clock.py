"""Noticing that the machine's clock was set back, which must never shorten a game's time.

The system's monotonic clock cannot be set, and all processes share it, so the offset between the
two shrinks only when the wall clock steps back. A reboot or a sleeping machine makes it grow.
"""

import platform
import time
from datetime import timedelta

# Another machine's offset says nothing about this one's.
MACHINE = platform.node()[:64]
# Windows reads its clocks in steps of 16 ms.
_LEAST_STEP_MS = 40
_NO_STEP = timedelta(0)


def offset_ms() -> int:
    return round((time.time() - time.monotonic()) * 1000)


def set_back_since(machine: str, earlier_offset_ms: int) -> timedelta:
    # Read in the opposite order, so that a delay between two readings never looks like a step.
    ms = earlier_offset_ms + round((time.monotonic() - time.time()) * 1000)
    return timedelta(milliseconds=ms) if machine == MACHINE and ms >= _LEAST_STEP_MS else _NO_STEP
