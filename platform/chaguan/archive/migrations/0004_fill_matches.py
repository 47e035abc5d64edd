import json
from collections import defaultdict
from typing import Any

from django.db import migrations


def fill_reversals(apps: Any, schema_editor: Any) -> None:
    """Until now only the ladders knew of them."""
    changes = apps.get_model("ladders", "Change").objects.filter(kind="reversal")
    reversal = apps.get_model("archive", "Reversal")
    by_hand = {
        change.hand_id: reversal(
            hand_id=change.hand_id, at=change.at, reason=change.reason, staff_id=change.staff_id
        )
        for change in changes
    }
    reversal.objects.bulk_create(by_hand.values())


def fill_matches(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects.exclude(match="")
    hands = apps.get_model("archive", "Hand").objects.filter(room=None)
    hand_ids = defaultdict(list)  # read in one pass, since no index leads from a table to its hands
    for hand_id, table_id in hands.values_list("id", "table_id").iterator():
        hand_ids[table_id].append(hand_id)
    for table in tables.iterator():
        its_hands = hands.filter(id__in=hand_ids[table.pk])
        played = list(its_hands.only("dealt_at", "scored_at").order_by("scored_at").prefetch_related("seats"))
        match = _match(apps, table, played)
        its_hands.update(match=match)
        _total(apps, match, played)


def _match(apps: Any, table: Any, hands: list[Any]) -> Any:
    opened = json.loads(table.events.order_by("seq").first().payload)["table"]
    return apps.get_model("archive", "Match").objects.create(
        id=table.match,
        table_id=table.pk,
        game=table.game,
        options=opened["terms"]["options"],
        stake=opened["terms"]["stake"],
        seats=len(opened["seats"]),
        opener_id=opened["opener"],
        hand_count=len(hands),
        started_at=hands[0].dealt_at if hands else table.opened_at,
        last_hand_at=hands[-1].scored_at if hands else None,
        closed_at=table.closed_at,
    )


def _total(apps: Any, match: Any, hands: list[Any]) -> None:
    model = apps.get_model("archive", "MatchPlayer")
    rows: dict[tuple[int | None, int | None], Any] = {}
    for hand in hands:
        for seat in sorted(hand.seats.all(), key=lambda seat: seat.index):
            player_id, bot_seat = who = seat.player_id, None if seat.player_id else seat.index
            if who not in rows:
                rows[who] = model(
                    match=match,
                    column=len(rows),
                    player_id=player_id,
                    bot_seat=bot_seat,
                    started_at=match.started_at,
                )
            rows[who].points += seat.points
            rows[who].hands += 1
            rows[who].wins += seat.points > 0
    most = max((row.points for row in rows.values()), default=0)
    for row in rows.values():
        row.top = match.closed_at is not None and row.points == most > 0
    model.objects.bulk_create(rows.values())


class Migration(migrations.Migration):
    dependencies = [("archive", "0003_matches"), ("tables", "0003_fill_policy"), ("ladders", "0001_initial")]
    operations = [
        migrations.RunPython(fill_reversals, migrations.RunPython.noop),
        migrations.RunPython(fill_matches, migrations.RunPython.noop),
    ]
