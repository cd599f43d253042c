"""What the buttons on a room's page send."""

from django.http import HttpRequest

_MOST_DIGITS = 18


def number(request: HttpRequest, field: str) -> int | None:
    text = request.POST.get(field, "").strip()
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def is_undo(request: HttpRequest) -> bool:
    return "undo" in request.POST


def member_id(request: HttpRequest) -> int | None:
    """A button has one name and one value, so Undo names its member itself."""
    return number(request, "undo" if is_undo(request) else "member")
