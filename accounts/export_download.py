"""Sending a player's export. A worker process makes it, as a long history takes seconds of CPU."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from io import BufferedReader
from pathlib import Path
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player

# Each worker has a whole Django in memory. Further downloads wait their turn.
WORKERS_AT_ONCE = 2
_PIECE_BYTES = 2**16
_IMPORT_ROOT = str(Path(__file__).resolve().parents[1])

_places = asyncio.Semaphore(WORKERS_AT_ONCE)


@require_safe
@login_required
@never_cache
async def download(request: HttpRequest) -> StreamingHttpResponse:
    player = cast(Player, await request.auser())
    # Django would make each piece a gzip file of its own, and Chrome reads only the first.
    encoding = "gzip" if "gzip" in request.headers.get("Accept-Encoding", "") else "identity"
    pieces = _from_worker(player.pk, encoding)
    response = StreamingHttpResponse(pieces, content_type="application/json")
    name = f"sweeper-{player.username}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    if encoding == "gzip":
        response["Content-Encoding"] = encoding
    return response


async def _from_worker(player_id: int, encoding: str) -> AsyncIterator[bytes]:
    # -P keeps the current folder's files out of its imports.
    command = [sys.executable, "-P", "-m", "accounts.export_worker", str(player_id), encoding]
    paths = filter(None, [_IMPORT_ROOT, os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    async with _places:
        # Not asyncio's subprocesses, which Daphne's event loop cannot start on Windows.
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as worker:
            output = cast(BufferedReader, worker.stdout)
            try:
                while piece := await asyncio.to_thread(output.read1, _PIECE_BYTES):
                    yield piece
                if status := await asyncio.to_thread(worker.wait):
                    # This breaks the download off, so that half a file is not taken for whole.
                    raise subprocess.CalledProcessError(status, command)
            finally:
                worker.kill()
