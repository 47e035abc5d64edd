"""Finding a player a seat: at a new private table, at a friend's, or by quick match."""

import secrets
import unicodedata
from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F
from django.db.models.functions import Abs
from msgspec.structs import replace

from accounts.models import Player
from chaguan.tables import control
from chaguan.tables.models import Room, Seat, Table
from chaguan.tables.rules import commands
from chaguan.tables.rules.state import Identity
from chaguan.tables.rules.terms import LONGEST_TURN_SECONDS, MOST_HANDS, Terms, checked_options, checked_seats
from chaguan.tables.storage import log
from chaguan.tables.storage.admission import admit, identities
from chaguan.tables.storage.directory import seated_elsewhere
from games import registry
from games.advice import Strength
from games.refusals import N_, Refusal

CODE_DIGITS = 6
_CODE_ATTEMPTS = 50
_TABLES_TO_TRY = 5


def table_id_of(player: Player) -> str | None:
    return Seat.objects.filter(player=player).values_list("table_id", flat=True).first()


def open_private_table(
    player: Player,
    game_slug: str,
    *,
    seats: int | None = None,
    bots: int = 0,
    options: object = None,
    turn_seconds: int | None = None,
    hands: int | None = None,
    bot_strength: str | None = None,
    strong_hints: bool = True,
    card_counter: bool = True,
) -> Table:
    game = registry.installed().get(game_slug)
    if game is None:
        raise Refusal("bad_terms", N_("No such game is installed."))
    seats = checked_seats(game, game.default_seats if seats is None else seats)
    turn_seconds = game.turn_seconds if turn_seconds is None else turn_seconds
    _check_range(bots, 0, seats - 1, N_("There can be %(least)d to %(most)d bots."))
    _check_range(turn_seconds, 1, LONGEST_TURN_SECONDS, N_("A turn can last %(least)d to %(most)d seconds."))
    _check_range(hands, 1, MOST_HANDS, N_("A table can last %(least)d to %(most)d hands."))
    terms = Terms(
        options=checked_options(game, {} if options is None else options),
        turn_seconds=turn_seconds,
        hands=hands,
        bot_strength=_strength(bot_strength or Strength.STRONG),
        strong_hints=strong_hints,
        card_counter=card_counter,
    )
    admit(player, terms)
    with transaction.atomic():
        table = _new_private_table(game.slug)
        control.open_table(table, seats, terms, _identity(player, game.slug), bots)
    return table


def join_table(player: Player, table_id: str) -> Table:
    state = log.load(table_id)
    table = Table.objects.get(pk=table_id)
    if table_id_of(player) == table_id:
        return table
    admit(player, _terms_of(table.room) if table.room else state.terms)
    control.change(table_id, partial(commands.sit, who=_identity(player, table.game)))
    return table


def join_by_code(player: Player, code: str) -> Table:
    # Chinese keyboards type full-width digits, and codes are read out in groups.
    code = "".join(unicodedata.normalize("NFKC", code).split())
    well_formed = len(code) == CODE_DIGITS and code.isdecimal()
    table = Table.objects.filter(code=code, closed_at=None).exclude(code="").first() if well_formed else None
    if table is None:
        raise log.no_such_table()
    return join_table(player, table.pk)


def quick_match(player: Player, room: Room, *, bot_strength: str | None = None) -> Table:
    """A seat at the room's table of the nearest level, or else at a new one."""
    terms = _terms_of(room)
    if bot_strength and not room.ranked:
        terms = replace(terms, bot_strength=_strength(bot_strength))
    if table := Table.objects.filter(seats__player=player, room=room).first():
        return table
    admit(player, terms)
    who = _identity(player, room.game)
    with transaction.atomic():
        # Players who come in the same instant must find each other, not open a table each.
        Room.objects.select_for_update(no_key=True).get(pk=room.pk)
        if table := _present_table(player, room) or _join_nearest(room, who):
            return table
        table = Table.objects.create(game=room.game, room=room)
        control.open_table(table, room.seats, terms, who)
    return table


def _present_table(player: Player, room: Room) -> Table | None:
    table = Table.objects.filter(seats__player=player).first()
    if table and table.room_id != room.pk:
        raise seated_elsewhere()
    return table


def _join_nearest(room: Room, who: Identity) -> Table | None:
    waiting = Table.objects.filter(room=room, closed_at=None, free_seats__gt=0)
    for table in waiting.order_by(Abs(F("level") - who.level), "free_seats", "opened_at")[:_TABLES_TO_TRY]:
        try:
            control.change(table.pk, partial(commands.sit, who=who))
        except Refusal as refusal:
            if refusal.code not in ("table_full", "table_closed"):
                raise
        else:
            return table
    return None


def _new_private_table(game_slug: str) -> Table:
    for _ in range(_CODE_ATTEMPTS):
        # No leading zero, which a spreadsheet or a JSON number would lose.
        code = str(10 ** (CODE_DIGITS - 1) + secrets.randbelow(9 * 10 ** (CODE_DIGITS - 1)))
        with suppress(IntegrityError), transaction.atomic():
            return Table.objects.create(game=game_slug, code=code)
    raise Refusal("table_full", N_("Too many tables are open. Try again later."))


def _terms_of(room: Room) -> Terms:
    if not room.is_open or room.game not in registry.installed():
        raise Refusal("room_closed", N_("This room is closed."))
    return room.terms()


def _identity(player: Player, game_slug: str) -> Identity:
    return identities(game_slug, [player])[player.pk]


def _strength(name: str) -> Strength:
    if name not in list(Strength):
        raise Refusal("bad_terms", N_("A bot's strength is one of: %(names)s."), names=", ".join(Strength))
    return Strength(name)


def _check_range(number: int | None, least: int, most: int, message: str) -> None:
    if number is not None and not least <= number <= most:
        raise Refusal("bad_terms", message, least=least, most=most)
