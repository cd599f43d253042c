#!/usr/bin/env python3
"""Django's usual entry point. `scripts/run COMMAND` also sets up and migrates first."""

import os
import sys

from django.core.management import execute_from_command_line

from sweeper_site.configuration.variables import SetUpError

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweeper_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except SetUpError as error:
        sys.exit(str(error))
