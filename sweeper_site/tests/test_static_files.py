import gzip
import re
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from sweeper_site.static_files import Snapshot, snapshot
from tests.site import ROOT

STYLES = (ROOT / "sweeper_site/static/site/site.css").read_bytes()


def test_a_file_is_compressed_and_kept_for_ever(client):
    response = client.get(static("site/site.css"), headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(response.content) == STYLES
    assert response["Content-Encoding"] == "gzip"
    assert response["Content-Type"] == "text/css; charset=utf-8"
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert response["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("folder", ["/static/0123456789ab/", "/static/"])
def test_another_versions_address_works_but_is_checked_each_time(client, folder):
    response = client.get(f"{folder}site/site.css")
    assert (response.content, response["Cache-Control"]) == (STYLES, "no-cache")
    again = client.get(f"{folder}site/site.css", headers={"If-None-Match": response["ETag"]})
    assert again.status_code == 304


def test_a_change_to_any_file_changes_the_version(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    versions = []
    for content in ("export const a = 1;", "export const a = 2;", "export const a = 1;"):
        (tmp_path / "imported.js").write_text(content)
        versions.append(Snapshot().version)
    assert versions[0] == versions[2] != versions[1]


def test_every_import_between_modules_stays_inside_the_version(client):
    for name in [name for name in snapshot().files if name.endswith(".js")]:
        response = client.get(static(name))
        assert response["Content-Type"] == "text/javascript; charset=utf-8"
        for imported in re.findall(
            r'^(?:import|\}).*"([./].+\.js)";$', response.text, re.MULTILINE
        ):
            assert "immutable" in client.get(urljoin(static(name), imported))["Cache-Control"]


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["site/missing.css", "../settings.py", "site/%00", "site/"])
def test_only_listed_files_are_served(client, name):
    assert client.get(f"/static/{snapshot().version}/{name}").status_code == 404


@pytest.mark.django_db
def test_a_page_loads_minified_htmx_and_only_versioned_files(client):
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/").text)
    assert static("django_htmx/htmx-2.min.js") in addresses
    assert all("immutable" in client.get(address)["Cache-Control"] for address in addresses)
