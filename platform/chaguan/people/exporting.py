"""Everything that the site holds of a person, but for reports about them, which would name the reporter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.db.models import F, Q, QuerySet
from msgspec.json import encode

from accounts import devices, hooks
from accounts.models import Player
from chaguan.archive.models import Match, MatchPlayer
from chaguan.archive.queries import Selection
from chaguan.database.bookmarks import Bookmark
from chaguan.ladders.models import FIGURES, Change, Standing
from chaguan.ledger.models import Entry
from chaguan.reports.models import Report
from chaguan.skill.models import Puzzle, Rating
from chaguan.tables.models import ChatLine
from chaguan.tournaments.models import Entry as TournamentEntry
from chaguan.tournaments.models import Result
from chaguan.wechat.models import Link

ROWS_AT_ONCE = 500
ENTERED_AT_ONCE = 10  # each can hold 16,000 figures
CHUNK_BYTES = 64 * 1024
_ACCOUNT = (
    *("username", "nickname", "portrait", "voice", "is_guest", "guest_name", "email", "language"),
    *("date_joined", "last_login", "banned_until", "ban_reason", "muted_until", "mute_reason"),
)


def export(player: Player) -> Iterator[bytes]:
    """One JSON object, a row to a line. In no transaction, which a slow client would hold open."""
    chunk = bytearray(b'{"account": ' + encode({field: getattr(player, field) for field in _ACCOUNT}))
    outside = {name: section(player) for name, section in hooks.sections.items()}
    for name, section in sorted((_sections(player) | outside).items()):
        chunk += b",\n" + encode(name) + b": ["
        for number, row in enumerate(section):
            chunk += (b",\n  " if number else b"\n  ") + encode(row)
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        chunk += b"]"
    yield bytes(chunk + b"}\n")


def _sections(player: Player) -> dict[str, Iterable[Any]]:
    own = {"player": player}
    occasion = {"hand": F("transfer__hand_id"), "reason": F("transfer__reason")}
    puzzles = Puzzle.objects.filter(review__seat__player=player)
    reports = Report.objects.filter(reporter=player)
    evenings = player.evenings.values("id", "club", "game", "starts_at", "note")
    matches = MatchPlayer.objects.filter(**own).values(
        "match", "club", "started_at", "points", "hands", "wins", "top", game=F("match__game")
    )
    return {
        "blocks": _rows(player.blocks.all(), "created_at", username=F("blocked__username")),
        "chat": _rows(ChatLine.objects.filter(**own), "said_at table club text to_seat"),
        "clubs": _rows(player.memberships.all(), "club role nickname joined_at", name=F("club__name")),
        "coins": _rows(Entry.objects.filter(**own), "at kind amount balance", **occasion),
        "devices": [
            {"user_agent": one.user_agent, "seen_at": one.seen_at} for one in devices.signed_in(player)
        ],
        "entered_matches": _entered_matches(player),
        "evening_answers": _rows(player.evening_answers.all(), "evening coming answered_at"),
        "evenings": chain.from_iterable(_by_time(evenings, "starts_at", "id", ROWS_AT_ONCE)),
        "hands": _hands(player),
        "ladders": _rows(Standing.objects.filter(**own), " ".join(["game", "period", *FIGURES])),
        "matches": chain.from_iterable(_by_time(matches, "started_at", "match", ROWS_AT_ONCE)),
        "notices": _rows(player.notices.all(), "created_at kind texts url read"),
        "notice_services": _rows(player.connections.all(), "created_at service club"),
        "points": _rows(Change.objects.filter(**own), "at game kind hand_id points total"),
        "puzzles": _rows(puzzles, "at cost solved", hand=F("review__seat__hand")),
        "ratings": _rows(Rating.objects.filter(**own), "game mu sigma hands boards"),
        "reports": _rows(reports, "reported_at shown_name hand_id reason details"),
        "tokens": _rows(player.tokens.all(), "name scope created_at"),
        "tournaments": _tournaments(player),
        "wechat": _rows(Link.objects.filter(**own), "openid nickname linked_at"),
    }


def _rows(rows: QuerySet[Any], fields: str, **expressions: Any) -> Iterator[dict[str, Any]]:
    """A query a batch, so that no cursor stays open while a slow client reads."""
    values, last = rows.order_by("pk").values("pk", *fields.split(), **expressions), 0
    while batch := list(values.filter(pk__gt=last)[:ROWS_AT_ONCE]):
        for row in batch:
            last = row.pop("pk")
            yield row


def _by_time(rows: QuerySet[Any, Any], time: str, key: str, size: int) -> Iterator[list[dict[str, Any]]]:
    """Batches, oldest first, of values whose keys are in no order."""
    later = Q()
    while batch := list(rows.filter(later).order_by(time, key)[:size]):
        later = Bookmark(batch[-1][time], batch[-1][key]).newer(time, key)
        yield batch


def _hands(player: Player) -> Iterator[Any]:
    from chaguan.api.routes.hands import hand_batches  # here, or every command would load the API

    return chain.from_iterable(hand_batches(Selection(viewer=player, player=player, oldest_first=True)))


def _entered_matches(player: Player) -> Iterator[Any]:
    entered = Match.objects.filter(opener=player, entered_hands__isnull=False)
    rows = entered.values("id", "game", "started_at", "entered_hands")
    for batch in _by_time(rows, "started_at", "id", ENTERED_AT_ONCE):
        names = defaultdict(list)
        columns = MatchPlayer.objects.filter(match__in=[match["id"] for match in batch])
        for column in columns.select_related("player").order_by("column"):
            names[column.match_id].append(column.name)
        for match in batch:
            hands = match.pop("entered_hands")
            yield match | {"players": names[match["id"]], "hands": hands}


def _tournaments(player: Player) -> Iterator[Any]:
    entries, last = TournamentEntry.objects.filter(player=player).select_related("tournament"), 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk")[:ROWS_AT_ONCE]):
        results, last = defaultdict(list), batch[-1].pk
        found = Result.objects.filter(entry__in=batch).order_by("board")
        for result in map(dict, found.values("entry", "board", "seat", "points", "hand_id")):
            results[result.pop("entry")].append(result)
        for entry in batch:
            yield {
                "id": entry.tournament_id,
                "name": entry.tournament.title,
                "game": entry.tournament.game,
                "entered_at": entry.entered_at,
                "results": results[entry.pk],
            }
