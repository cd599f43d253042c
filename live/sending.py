"""Sends a message to many viewers, without keeping the event loop from moves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

# A socket's ASGI `send`. Daphne's never waits, so a slow viewer holds up nobody.
Viewer = Callable[[Any], Awaitable[None]]

# The most that all broadcasts together put before each step of a move.
SENDS_AT_A_TIME = 32

logger = logging.getLogger(__name__)


class Sender:
    """One win changes several topics, each in several languages. Their batches take turns."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def send(self, viewers: Iterable[Viewer], latest: Callable[[], Any]) -> None:
        everyone = list(viewers)
        for first in range(0, len(everyone), SENDS_AT_A_TIME):
            async with self._turn:
                # Asked for each batch, so that two sends under way cannot swap a viewer's order.
                if (event := latest()) is None:
                    return
                for viewer in everyone[first : first + SENDS_AT_A_TIME]:
                    try:
                        await viewer(event)
                    except Exception:
                        # Daphne raises for a socket that is closing. Its own task will remove it.
                        logger.debug("A viewer missed a message.", exc_info=True)
                await asyncio.sleep(0)
