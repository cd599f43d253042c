"""Paging by cursor. One holds the place of a page's last row, as whole numbers joined by dots."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from ninja import Field, Schema

MOST_ROWS = 100
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# Any such number fits a database's integers, and as microseconds is a date.
_NUMBER = "[0-9]{1,17}"

Row = TypeVar("Row")
Place = tuple[int | datetime, ...]
Limit = Annotated[int, Field(ge=1, le=MOST_ROWS, description=f"Rows on a page, 1 to {MOST_ROWS}.")]


class Page(Schema):
    next: str | None = Field(description="The address of the next page, if there is one.")


def parameter(numbers: int) -> Any:
    """The annotation of a cursor that holds this many."""
    pattern = "^(" + r"\.".join([_NUMBER] * numbers) + ")?$"
    return Field(pattern=pattern, description="As in the address of the next page.")


def numbers_in(cursor: str) -> list[int]:
    return [int(each) for each in cursor.split(".")] if cursor else []


def as_moment(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


def page(request: HttpRequest, rows: Sequence[tuple[Place, Row]], limit: int) -> dict[str, Any]:
    """`rows` has one more than `limit` if there is a next page."""
    results = [row for _place, row in rows[:limit]]
    if len(rows) <= limit:
        return {"results": results, "next": None}
    query = request.GET.copy()
    query["cursor"] = ".".join(str(_as_number(each)) for each in rows[limit - 1][0])
    return {"results": results, "next": request.build_absolute_uri(f"?{query.urlencode()}")}


def _as_number(value: int | datetime) -> int:
    return (value - _EPOCH) // _MICROSECOND if isinstance(value, datetime) else value
