from django.core.files.uploadedfile import SimpleUploadedFile

from games.imports.tests.files import evf
from games.models import Game


def upload(client, *contents, name="game.evf", **fields):
    files = [SimpleUploadedFile(name, content) for content in contents]
    return client.post("/import/", {"replays": files, **fields})


def imported(client, content=None):
    response = upload(client, content or evf())
    assert response.status_code == 302, response.context["outcomes"]
    return Game.objects.get(public_id=response.url.split("/")[2])


def share(client, game, shared=True):
    return client.post(f"/games/{game.public_id}/sharing/", {"shared": ""} if shared else {})
