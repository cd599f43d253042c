"""Static files, served from memory under /static/VERSION/.

The version is a digest of all the files. It is a folder rather than a part of each name, so that
modules import each other by relative name and an upgrade still changes every address at once.

ServeStatic and WhiteNoise give versioned, compressed files only after `collectstatic`: one more
step at each upgrade, a folder to write to, and Django's experimental rewriting of ES imports.
"""

import functools
import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.utils.cache import get_conditional_response

Handler = Callable[[HttpRequest], HttpResponseBase]

_ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
_FOR_EVER = "public, max-age=31536000, immutable"
# Python's own table. The system's may call a script text/plain, which no browser runs as a module.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}


class Snapshot:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        digest = hashlib.sha256()
        for name, path in sorted(_find_files().items()):
            self.files[name] = Path(path).read_bytes()
            digest.update(name.encode() + hashlib.sha256(self.files[name]).digest())
        self.version = digest.hexdigest()[:12]


_first_snapshot = functools.cache(Snapshot)
_compress = functools.cache(gzip.compress)


def snapshot() -> Snapshot:
    return Snapshot() if settings.DEBUG else _first_snapshot()


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{snapshot().version}/{name}")


def serve_static_files(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        address = _ADDRESS.fullmatch(request.path_info)
        if address is None or address["name"] not in (files := snapshot()).files:
            return get_response(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        response = _file_response(request, files, address["name"])
        # A page from before an upgrade still gets its file, but must not keep it.
        response["Cache-Control"] = _FOR_EVER if address["version"] == files.version else "no-cache"
        return get_conditional_response(request, response["ETag"], response=response) or response

    return middleware


def _file_response(request: HttpRequest, files: Snapshot, name: str) -> HttpResponse:
    content_type = _TYPES.get(Path(name).suffix, "application/octet-stream")
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    headers = {"ETag": f'W/"{files.version}"', "Vary": "Accept-Encoding"}
    content = files.files[name]
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        content, headers["Content-Encoding"] = _compress(content, mtime=0), "gzip"
    headers["Content-Length"] = str(len(content))
    return HttpResponse(content, content_type, headers=headers)


def _find_files() -> dict[str, str]:
    paths: dict[str, str] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            paths.setdefault(Path(name).as_posix(), storage.path(name))
    return paths
