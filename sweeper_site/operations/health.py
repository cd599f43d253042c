"""/healthz: 200 while the site can store moves. It can without Redis, so Redis is only reported."""

import logging

from django.core.cache import caches
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sweeper_site.operations import databases

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = {"database": _database_state(), "redis": redis_state()}
    return JsonResponse(report, status=200 if report["database"] == "ok" else 503)


def redis_state() -> str:
    if reaches_redis := getattr(caches["default"], "reaches_redis", None):
        return "ok" if reaches_redis() else "down"
    return "unused"


def _database_state() -> str:
    try:
        databases.current().check_writable()
    except (DatabaseError, OSError) as error:
        logger.error("Moves cannot be stored. %s", databases.explain(error))
        return "down"
    return "ok"
