"""An authenticator app that shares no code with the site."""

import time
from base64 import b32decode

from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

KEY = "ON3WKZLQMVZC25DFON2HGLLLMV4S2MBR"


def code(key=KEY, seconds_ahead=0):
    return TOTP(b32decode(key), 6, SHA1(), 30).generate(time.time() + seconds_ahead).decode()


def give_two_step(player):
    Authenticator.objects.create(user=player, type="totp", data={"secret": KEY})
