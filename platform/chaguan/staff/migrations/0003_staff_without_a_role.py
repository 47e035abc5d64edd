from typing import Any

from django.conf import settings
from django.db import migrations


def dismiss(apps: Any, schema_editor: Any) -> None:
    """Deleting a role used to leave its members on the staff."""
    players = apps.get_model(settings.AUTH_USER_MODEL).objects.using(schema_editor.connection.alias)
    players.filter(is_staff=True, is_superuser=False, groups=None, user_permissions=None).update(
        is_staff=False
    )


class Migration(migrations.Migration):
    dependencies = [("office", "0002_wordings"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [migrations.RunPython(dismiss, migrations.RunPython.noop)]
