from functools import cache

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password

PASSWORD = "Qu1et-harbour"


@cache
def _password_hash():
    return make_password(PASSWORD)


def make_player(name, **fields):
    fields.setdefault("email", f"{name}@example.org")
    return get_user_model().objects.create(username=name, password=_password_hash(), **fields)
