"""Ruff and Biome wrap Python and scripts. Nothing that we use wraps templates or style sheets."""

from pathlib import Path

from django.conf import settings

MOST_COLUMNS = 120
ARTWORK = 'url("data:'


def test_templates_and_style_sheets_can_be_read_without_scrolling_sideways():
    root = Path(settings.BASE_DIR)
    patterns = ["templates/**/*.html", "[a-z]*/static/*/*.css", "[a-z]*/[a-z]*/static/*/*.css"]
    files = [file for pattern in patterns for file in root.glob(pattern)]
    too_long = [
        f"{file.relative_to(root)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > MOST_COLUMNS and ARTWORK not in line
    ]
    assert {".html", ".css"} == {file.suffix for file in files}
    assert too_long == []
