"""Lists the sessions that there already are, and has every player asked for a nickname."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def fill(apps: Any, schema_editor: Any) -> None:
    players, device = apps.get_model("accounts", "Player").objects, apps.get_model("accounts", "Device")
    players.filter(nickname="").update(needs_introduction=True)
    last_logins, store = dict(players.values_list("pk", "last_login")), SessionStore()
    sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    owners = {
        each.pk: int(store.decode(each.session_data).get("_auth_user_id", 0)) for each in sessions.iterator()
    }
    device.objects.bulk_create(
        (
            device(session_id=key, player_id=owner, seen_at=last_logins[owner] or timezone.now())
            for key, owner in owners.items()
            if owner in last_logins
        ),
        batch_size=500,
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_keeping_accounts")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
