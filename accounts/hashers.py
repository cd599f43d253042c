"""Argon2, at a cost that a burst of sign-ups does not pass on to the players."""

import contextlib
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts.passwords import composed

# Enough to let moves go first, and little enough that a busy machine still signs people in.
_NICENESS = 5


def _give_way() -> None:
    # Only Linux has a priority for each thread. Elsewhere this would slow the whole process.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            thread = threading.get_native_id()
            os.setpriority(
                os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS
            )


# One thread: one core and one block of memory, however many people ask at once.
_hashing = ThreadPoolExecutor(1, thread_name_prefix="hashing", initializer=_give_way)


class LeanArgon2PasswordHasher(Argon2PasswordHasher):
    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, composed(password), salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, composed(password), encoded).result()
