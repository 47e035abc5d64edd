from typing import Any

from django.db import migrations, models


def look_at_open_tables(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables.Table").objects.filter(closed_at=None).update(due=0)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_pruning")]

    operations = [
        migrations.RemoveField("event", "due"),
        migrations.AddField("table", "due", models.FloatField(editable=False, null=True)),
        migrations.AddIndex("seat", models.Index(fields=["worker"], name="seats_by_worker")),
        migrations.AddIndex(
            "table", models.Index(condition=models.Q(due__isnull=False), fields=["due"], name="due_tables")
        ),
        migrations.RunPython(look_at_open_tables, migrations.RunPython.noop),
    ]
