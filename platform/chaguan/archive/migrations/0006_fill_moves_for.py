import json
from collections import defaultdict
from typing import Any

from django.db import migrations

# A log does not say why autoplay was on without replaying it, which takes the game's engine.
REASONS = {"clock": "clock", "bot": "autoplay"}


def fill_moves_for(apps: Any, schema_editor: Any) -> None:
    """Release 0.1.0 kept who made each move only in the table's log, which is pruned."""
    hands = apps.get_model("archive", "Hand").objects
    events = apps.get_model("tables", "Event").objects
    unknown = defaultdict(set)  # read in one pass, since no index leads from a table to its hands
    for hand_id, table_id in hands.filter(moves_for__isnull=True).values_list("id", "table_id").iterator():
        unknown[table_id].add(hand_id)
    for table_id, hand_ids in unknown.items():
        log = events.filter(table_id=table_id).order_by("seq").values_list("payload", flat=True)
        for hand_id, moves_for in _by_hand(map(json.loads, log.iterator())).items():
            if hand_id in hand_ids:
                hands.filter(id=hand_id).update(moves_for=moves_for)


def _by_hand(log: Any) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for event in log:
        if event["type"] == "Dealt":
            seats, at = event["table"]["seats"], 0
            moves_for = found[event["hand"]] = {}
        elif event["type"] == "Acted":
            if event["by"] in REASONS and seats[event["seat"]]["who"].get("player") is not None:
                moves_for[str(at)] = REASONS[event["by"]]
            at += 1
    return found


class Migration(migrations.Migration):
    dependencies = [("archive", "0005_hand_share_key")]
    operations = [migrations.RunPython(fill_moves_for, migrations.RunPython.noop)]
