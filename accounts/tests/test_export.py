import asyncio
import json
import subprocess

import psutil
import pytest
from asgiref.sync import async_to_sync

from accounts import export
from accounts.tests.forms import downloaded


def workers():
    return [
        each for each in psutil.Process().children() if "accounts.export_worker" in each.cmdline()
    ]


def test_another_process_makes_the_export(export_worker, ada_client, monkeypatch):
    monkeypatch.setattr(export, "_sections", {})
    data = json.loads(downloaded(ada_client.get("/account/export/")))
    assert data["account"]["username"] == "ada"
    assert not workers()


def test_a_worker_that_fails_breaks_the_download_off(export_worker, ada, ada_client):
    response = ada_client.get("/account/export/")
    ada.delete()
    with pytest.raises(subprocess.CalledProcessError):
        downloaded(response)


def test_a_download_that_is_given_up_stops_its_worker(export_worker, ada_client):
    response = ada_client.get("/account/export/")

    async def give_up():
        reading = asyncio.ensure_future(anext(aiter(response)))
        while not workers():
            await asyncio.sleep(0.01)
        reading.cancel()
        await asyncio.wait([reading])

    async_to_sync(give_up)()
    assert not workers()
