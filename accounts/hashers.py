"""Argon2, at a cost that a burst of sign-ups does not pass on to the players."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts.passwords import composed


class LeanArgon2PasswordHasher(Argon2PasswordHasher):
    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return super().encode(composed(password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(composed(password), encoded)
