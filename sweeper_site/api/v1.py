"""The endpoints under /api/v1/, and their OpenAPI description."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from accounts.limits import API_REQUESTS
from sweeper_site.api.endpoints import contests, feed, games, players, rankings

_ERRORS = {
    401: "The token has ended, the site is for members, or staff lack two-step sign-in.",
    404: "There is no such thing, or the caller may not see it.",
    422: "A parameter is not valid.",
    429: f"More than {API_REQUESTS.most} requests in a minute. Wait as `Retry-After` says.",
}
_ERROR = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}

api = NinjaAPI(title="Sweeper", version="1", openapi_url=None, docs_url=None)
for _module in (rankings, players, games, contests, feed):
    api.add_router("", _module.router)


@api.get("/openapi.json", include_in_schema=False)
def openapi(request: HttpRequest) -> dict[str, Any]:
    return description()


@cache
def description() -> dict[str, Any]:
    """Ninja's, and what `views.answer` adds to every endpoint."""
    described: dict[str, Any] = api.get_openapi_schema(path_prefix=reverse("api:reference"))
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    described["security"] = [{}, {"token": []}]
    content = {"application/json": {"schema": _ERROR}}
    for operations in described["paths"].values():
        responses = operations["get"]["responses"]
        responses[304] = {"description": "It still has the ETag in `If-None-Match`."}
        for status, meaning in _ERRORS.items():
            responses[status] = {"description": meaning, "content": content}
    return described


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": _ERRORS[404]}, status=404)


@api.exception_handler(ValidationError)
def _not_valid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    detail = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
    return api.create_response(request, {"detail": detail}, status=422)


urlpatterns = [path("", api.urls)]
