from typing import NamedTuple


class Tab(NamedTuple):
    """A link of templates/leaderboard/tabs.html."""

    label: str
    url: str
    is_current: bool
