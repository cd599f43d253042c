from functools import cache

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.utils import timezone
from django.utils.crypto import get_random_string

PASSWORD = "Qu1et-harbour"


@cache
def _password_hash():
    return make_password(PASSWORD)


def make_player(name, **fields):
    fields.setdefault("email", f"{name}@example.org")
    return get_user_model().objects.create(username=name, password=_password_hash(), **fields)


def make_guest():
    name, now = f"guest {get_random_string(14)}", timezone.now()
    return get_user_model().everyone.create(username=name, status="guest", guest_seen_at=now)


def sign_in(client, player):
    """Give a test client the session of an account or of a guest."""
    if player.is_guest:
        session = client.session
        session["guest"] = player.pk
        session.save()
    else:
        client.force_login(player)
    return client


def claim_guest(client):
    """Answer yes to the question that a guest is asked after signing in."""
    return client.post("/account/guest/", {"answer": "yes"})


def make_pupil(name, teacher, **fields):
    return make_player(name, email="", status="pupil", teacher=teacher, **fields)
