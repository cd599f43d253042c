"""The site, with a way to stop its writer in the middle of a batch.

While the file `fault` is in the data folder, the next batch to store three players' moves meets
the fault that the file names. The third player's move fails again when it is tried alone.
"""

import os
import signal
import sys
import time

from tests.stack.extended import serve_with

COMMAND = (sys.executable, "-m", "tests.stack.with_faults")


def add_faults():
    from django.conf import settings
    from django.db import transaction

    from games import storage
    from games.models import Move

    order, append_move = settings.DATA_DIR / "fault", storage.append_move
    uncommitted, faults = set(), {}

    def append_move_or_fail(game, *move):
        uncommitted.add(game.player_id)
        transaction.on_commit(uncommitted.clear)
        if order.exists() and len(uncommitted) < 3:
            time.sleep(0.02)  # So that others' moves pile up for the next batch.
        elif order.exists():
            faults[game.pk] = [order.read_text()] * 2
            order.unlink()
        if faults.get(game.pk):
            fault = faults[game.pk].pop()
            if fault == "kill":
                Move.objects.exists()  # Any query writes the batch's moves so far.
                os.kill(os.getpid(), signal.SIGKILL)
            # A foreign key is checked at the commit, and the table's own check at once.
            ms = 0 if fault == "commit" else -1
            Move.objects.create(game_id=0, number=1, action="flag", tile=0, ms=ms)
        return append_move(game, *move)

    storage.append_move = append_move_or_fail


if __name__ == "__main__":
    serve_with(add_faults)
