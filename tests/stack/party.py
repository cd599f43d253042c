"""`sweeper party`, used as its host and players use it."""

import re
import time

from tests.site import COMMAND
from tests.stack.forms import Browser

PARTY_COMMAND = (*COMMAND, "party")


def printed_paths(site):
    """The party's path and the host's link. The site answers a moment before it prints them."""
    deadline = time.monotonic() + 60
    pattern = rf"{re.escape(site.url)}((/party/\w+/)host/\S+)\s"
    while not (found := re.search(pattern, site.log.read_text(encoding="utf-8"))):
        assert time.monotonic() < deadline, site.log.read_text(encoding="utf-8")
        time.sleep(0.02)
    return found[2], found[1]


def become_host(site, link):
    host = Browser(site.url)
    assert 'id="become-host"' in host.get(link).text
    assert 'id="host-buttons"' in host.post(link).text
    return host


def join(site, path, nickname):
    guest = Browser(site.url)
    guest.get(path)
    page = guest.post(path, nickname=nickname)
    assert page.status == 200, page.text
    assert 'id="join"' not in page.text, page.text
    return guest
