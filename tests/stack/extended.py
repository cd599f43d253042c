"""Serves the site with something added to it, as the `command` of a tests.site.Site."""

import os
import sys

import django
from django.core.management import call_command


def serve_with(add):
    os.environ["DJANGO_SETTINGS_MODULE"] = "sweeper_site.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    add()

    from sweeper_site.server import serve

    host, port = sys.argv[sys.argv.index("--bind") + 1].split(":")
    serve(host, int(port))
