"""Pages of a long list. Django's Paginator counts the whole list for each page; this does not."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Q

PAGE_SIZE = 25
_MOST_DIGITS = 9

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    number: int
    rows: list[Row]
    has_next: bool


def page_number_of(position: int) -> int:
    """The page that holds a row, both counted from 1."""
    return max(position - 1, 0) // PAGE_SIZE + 1


def nearest_page(
    asked: str, fetch: Callable[[int, int], list[Row]], count: Callable[[], int]
) -> Page[Row]:
    """`fetch(skip, most)` reads rows. `count` is called only for a page beyond the last."""
    digits = re.fullmatch(r"\s*0*([1-9][0-9]*)\s*", asked)
    page = _read(int(digits[1][:_MOST_DIGITS]) if digits else 1, fetch)
    return page if page.rows or page.number == 1 else _read(page_number_of(count()), fetch)


def behind(order: Sequence[str], last: Sequence[object]) -> Q:
    """The rows that follow one with the values `last`. `order` is as `order_by` takes it."""
    name, than = order[0].removeprefix("-"), "lt" if order[0].startswith("-") else "gt"
    beyond = Q((f"{name}__{than}", last[0]))
    if len(order) == 1:
        return beyond
    # The plain bound tells the database where in the index to begin.
    return Q((f"{name}__{than}e", last[0])) & (beyond | behind(order[1:], last[1:]))


def _read(number: int, fetch: Callable[[int, int], list[Row]]) -> Page[Row]:
    rows = fetch((number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return Page(number, rows[:PAGE_SIZE], has_next=len(rows) > PAGE_SIZE)
