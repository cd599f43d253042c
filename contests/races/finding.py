"""From the code in an address to its race."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import render

from accounts.requests import Request
from contests.races.models import Race


def with_race(view: Callable[[Request, Race], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def find(request: Request, code: str) -> HttpResponse:
        if race := Race.objects.find(code):
            return view(request, race)
        response = render(request, "contests/races/no_race.html", status=404)
        # A page that asks for one of its parts is loaded again, and then says so.
        response["HX-Refresh"] = "true"
        return response

    return find
