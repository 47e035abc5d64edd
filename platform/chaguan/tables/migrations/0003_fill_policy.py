import secrets
from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    """Each private table's hands form a match, under an id that cannot be guessed from the table's."""
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(room__isnull=False).update(kind="room")
    while batch := list(tables.filter(room=None, match="").only("pk")[:1000]):
        for table in batch:
            table.match = secrets.token_hex(10)
        tables.bulk_update(batch, ["match"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_policy")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
