import os
import sys

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweeper_site.settings")

if __name__ == "__main__":
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    host, port = sys.argv[2].rsplit(":", 1)
    os.execv(
        sys.executable,
        [sys.executable, "-m", "daphne", "-b", host, "-p", port, "sweeper_site.asgi:application"],
    )
