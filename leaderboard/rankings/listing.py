"""What the leaderboard's page needs of a ranking, whether it is of wins or of anything else."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Protocol

from django.db.models import QuerySet

from accounts.models import Player


class Line(Protocol):
    """templates/leaderboard/rankings/entry.html shows it."""

    @property
    def rank(self) -> int: ...

    @property
    def player_id(self) -> int: ...


class Listing(Protocol):
    """`Ranking` says what each of these gives."""

    @property
    def players(self) -> QuerySet[Player]: ...

    @property
    def fields(self) -> dict[str, str]: ...

    def url_of_row(self, player_id: int) -> str: ...

    def entries(self, now: datetime, skip: int, count: int, near: Any = None) -> Sequence[Line]: ...

    def entries_of(
        self, player_ids: Iterable[int], now: datetime, last_rank: int | None = None
    ) -> Sequence[Line]: ...

    def size(self, now: datetime) -> int: ...
