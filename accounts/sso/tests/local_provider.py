"""A real OpenID Connect provider on the loopback address."""

from contextlib import contextmanager

from oidc_provider_mock import User, run_server_in_thread

PEOPLE = {
    "cleo": {"preferred_username": "cleo", "email": "Cleo@Example.org", "name": "Cleo Lindqvist"},
    "vera": {"email": "vera@example.org", "email_verified": True},
    "ada": {"preferred_username": "ada", "email": "ada@example.org", "email_verified": True},
    "mailname": {"preferred_username": "mail.name@example.org"},
}


@contextmanager
def running(**options):
    """Gives the site's environment for it."""
    people = [User(sub=subject, claims=claims) for subject, claims in PEOPLE.items()]
    with run_server_in_thread(user_claims=people, **options) as server:
        yield {
            "SWEEPER_OIDC_URL": f"http://localhost:{server.server_port}/",
            "SWEEPER_OIDC_CLIENT_ID": "sweeper",
            "SWEEPER_OIDC_CLIENT_SECRET": "the-clients-secret",
            "SWEEPER_OIDC_NAME": "Hill School",
        }
