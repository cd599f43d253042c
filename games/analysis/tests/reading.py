"""What a fragment says and marks."""

import html
import json
import re

from django.utils.html import strip_tags


def words(fragment):
    """As a screen reader has them."""
    return " ".join(html.unescape(strip_tags(fragment.replace("<li>", " "))).split())


def marks(fragment):
    (found,) = re.findall(r'data-marks="(.*?)"', fragment)
    return json.loads(html.unescape(found))
