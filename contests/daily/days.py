import re
from datetime import date, datetime

from contests.models import day_of


def read_day(text: str, now: datetime) -> date | None:
    """The day that `text` names as YYYY-MM-DD, if it has begun."""
    named = re.fullmatch(r"(2[0-9]{3})-([0-9]{1,2})-([0-9]{1,2})", text.strip())
    try:
        day = date(*map(int, named.groups())) if named else None
    except ValueError:
        return None
    return day if day and day <= day_of(now) else None
