"""Everything that the site keeps about a player, as one JSON document."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from accounts.models import Player

# Gives what DjangoJSONEncoder can write. It must not reveal a board that is still secret.
Section = Callable[[Player, datetime], Any]

_sections: dict[str, Section] = {}


def register(name: str, section: Section) -> None:
    """Add an app's data to every export, under the key `name`."""
    _sections[name] = section
