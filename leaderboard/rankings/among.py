"""A ranking can be narrowed to a few players, such as a group's members."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from accounts.models import Player


@dataclass(frozen=True)
class Among:
    name: str
    # The address of their leaderboard, which has the site's fragments below it.
    path: str
    # A ranking's key after this is the topic of its top 3.
    topic_prefix: str
    # Few enough to sort at each read. Pupils may be among them, and the banned may not.
    players: QuerySet[Player] = field(compare=False, repr=False)
