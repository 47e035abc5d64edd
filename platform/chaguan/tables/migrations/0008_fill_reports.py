from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    """Every report so far is of a line, and so of its speaker at its table."""
    line = apps.get_model("tables", "ChatLine").objects.filter(pk=OuterRef("line"))
    reports = apps.get_model("tables", "Report").objects.using(schema_editor.connection.alias)
    reports.update(player=Subquery(line.values("player")), table=Subquery(line.values("table")))


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_reports")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
