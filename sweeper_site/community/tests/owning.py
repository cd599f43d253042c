"""Making a site one's own, directly or through the admin's form."""

import struct
import zlib

from django.utils.text import slugify

from sweeper_site.community import shown
from sweeper_site.community.models import Community

ADMIN = "/admin/community/community/"


def store(pages=None, **fields):
    """As another process would: this one is not told."""
    community, _ = Community.objects.update_or_create(pk=Community.ID, defaults=fields)
    for title, text in (pages or {}).items():
        community.pages.update_or_create(slug=slugify(title), title=title, defaults={"text": text})


def own(**fields):
    store(**fields)
    shown.refresh()


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x14\x69\x2f" * width) * height)
    chunks = chunk(b"IHDR", header), chunk(b"IDAT", pixels), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def opened_form(client, pages=(), **fields):
    """What the admin's form would send, on a site with no pages yet."""
    form = client.get(ADMIN, follow=True).context["adminform"].form
    data = {"opened": form.initial["opened"], "pages-TOTAL_FORMS": len(pages)}
    for number, page in enumerate(pages):
        data |= {f"pages-{number}-{name}": value for name, value in page.items()}
    return data | {"pages-INITIAL_FORMS": 0} | fields
