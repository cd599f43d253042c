"""A site with no mail server prints mail only if nobody else can make it do so."""

import pytest

from tests.site import COMMAND, free_port
from tests.stack.forms import Browser

PUBLIC = {"SWEEPER_PUBLIC_URL": "http://sweeper.example.org"}
# It leaves out the --bind that Site adds.
ON_EVERY_ADDRESS = ("sh", "-c", "exec $0 -m sweeper_site --bind 0.0.0.0:${2#*:}", COMMAND[0])


def printed_after_asking_for_a_reset(site):
    with site:
        visitor = Browser(site.url)
        visitor.get("/")
        visitor.get("/accounts/password/reset/")
        assert visitor.post("/accounts/password/reset/", email="ada@example.org").status == 200
    return site.log.read_text()


def test_a_site_for_this_machine_alone_prints_the_link(played):
    assert "/password/reset/key/" in printed_after_asking_for_a_reset(played.site())


@pytest.mark.parametrize(
    "options",
    [
        {"command": (*COMMAND, "party")},
        {"command": (*COMMAND, "--lan")},
        {"command": ON_EVERY_ADDRESS},
        PUBLIC,
    ],
    ids=["party", "lan", "bind", "public"],
)
def test_a_site_that_others_can_reach_does_not(played, options):
    assert "/password/reset/key/" not in printed_after_asking_for_a_reset(played.site(**options))


def test_addresses_cannot_be_verified_without_mail(played):
    refusal = played.refusal("--bind", free_port(), SWEEPER_VERIFY_EMAIL="true", **PUBLIC)
    assert "SWEEPER_VERIFY_EMAIL needs mail" in refusal
