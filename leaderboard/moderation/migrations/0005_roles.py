"""Makes the staff flag agree with the roles, which were two ticks.

Whoever lost either tick had been dismissed, and is now no longer staff and in no group.
"""

from typing import Any

from django.db import migrations


def settle(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("accounts", "Player")
    alias = schema_editor.connection.alias
    players = model._base_manager.using(alias).filter(is_superuser=False)
    players.filter(is_staff=True, groups=None, user_permissions=None).update(is_staff=False)
    dismissed = players.filter(is_staff=False)
    model.groups.through.objects.using(alias).filter(player__in=dismissed).delete()
    # PostgreSQL alters no table that has checks waiting.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_status_alone"),
        ("moderation", "0004_reports_outlive_reporters"),
    ]

    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
