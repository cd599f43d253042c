from django.template import Library

from accounts import plain_sql
from accounts.models import Player
from contests.rooms.models import Member, Room

register = Library()

_KINDS = f"""
    SELECT DISTINCT kind FROM {Room._meta.db_table} room
    JOIN {Member._meta.db_table} member ON member.room_id = room.id WHERE member.player_id = %s
"""


@register.simple_tag
def kinds_of_room(player: Player) -> set[str]:
    """Those that the player was ever in. A profile asks for no card of any other."""
    return {kind for (kind,) in plain_sql.rows(_KINDS, [player.pk])}
