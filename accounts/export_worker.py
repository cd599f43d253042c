"""The process that writes one player's export to its standard output."""

import gzip
import os
import sys

import django
from django.utils import timezone

# Enough to give way to moves, but not so much that a busy machine never finishes.
_NICENESS = 10


def main(player_id: str, encoding: str) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    django.setup()
    from accounts import export
    from accounts.models import Player

    pieces = export.as_json(Player.objects.get(pk=player_id), timezone.now())
    output = sys.stdout.buffer
    with gzip.open(output, "wb", compresslevel=6) if encoding == "gzip" else output as file:
        file.writelines(piece.encode() for piece in pieces)


if __name__ == "__main__":
    main(*sys.argv[1:])
