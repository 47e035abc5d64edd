"""Opening a table, for a room, a host, a club or a tournament, and opening its rematch."""

import secrets
from collections.abc import Sequence
from functools import partial

from django.db import transaction
from msgspec.structs import replace

from accounts.models import Player
from chaguan.database import plain_sql
from chaguan.tables import control, organisers
from chaguan.tables.models import Room, Table
from chaguan.tables.models.tables import new_id
from chaguan.tables.rules import access, refusals
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Rematched
from chaguan.tables.rules.policy import EMPTY_TABLE_SECONDS, Policy
from chaguan.tables.rules.state import TableState
from chaguan.tables.rules.terms import Terms
from chaguan.tables.storage import log
from chaguan.tables.storage.admission import admit, identities, identity
from chaguan.web.codes import TABLE_DIGITS
from games.refusals import N_, Refusal

_CODE_ATTEMPTS = 50


@transaction.atomic
def open_table(
    game_slug: str,
    seats: int,
    terms: Terms,
    policy: Policy,
    *,
    players: Sequence[Player] = (),
    bots: int = 0,
    room: Room | None = None,
    opener: int | None = None,
    characters: Sequence[int] = (),
) -> Table:
    """With these players seated. Refused as `seated_elsewhere` if one of them has a seat already."""
    table = _new_row(game_slug, policy, room)
    people = identities(game_slug, players, policy)
    seated = [people[player.pk] for player in players]
    first = seated[0] if seated else None
    control.open_table(
        table,
        seats,
        terms,
        first,
        bots,
        policy=policy,
        others=seated[1:],
        opener=opener,
        characters=characters,
    )
    return table


@transaction.atomic
def rematch(table_id: str, player_id: int) -> str:
    """Seats the player at the table that follows this one, opening it if nobody has. Returns its id.

    One who is late takes the seat of the bot that filled it: now, or when the hand ends.
    """
    # Friends tap at the same moment, and must all find one table.
    Table.objects.select_for_update(no_key=True).filter(pk=table_id).first()
    state, player = log.load(table_id), Player.objects.get(pk=player_id)
    access.check_watching(state, player_id, organisers.role_of(state.policy, player_id))
    if state.seat_of(player_id) is None:
        raise refusals.not_seated()
    if not state.can_rematch:
        raise Refusal("no_rematch", N_("There can be a rematch once a private table's match is over."))
    admit(player, state.terms)
    next_id = state.next_table
    if next_id and not _was_abandoned(next_id):
        control.seat(next_id, identity(state.game_slug, player, state.policy), replace_bot=True)
        return next_id
    next_id = _open_next(state, player).pk
    control.change(table_id, partial(_name_next, next_id=next_id))
    return next_id


def _was_abandoned(table_id: str) -> bool:
    state = log.load(table_id)
    return state.closed == "empty" and state.hand is None


def _open_next(state: TableState, player: Player) -> Table:
    if organiser := organisers.organiser_of(state.policy):
        organiser.check_new_table()
    policy = state.policy
    if policy.waits_empty is None:  # only a preset's own table waits for good
        policy = replace(policy, waits_empty=EMPTY_TABLE_SECONDS if policy.manager else 0)
    host = state.regular_host
    characters = [each.who.character for each in state.seats if each and each.who.character is not None]
    return open_table(
        state.game_slug,
        len(state.seats),
        state.terms,
        policy,
        players=[player],
        bots=len(characters),
        characters=characters,
        opener=None if host is None else state.occupant(host).player,
    )


def _name_next(draft: Draft, next_id: str) -> None:
    draft.add(Rematched(next_id))


def _new_row(game_slug: str, policy: Policy, room: Room | None) -> Table:
    for _ in range(_CODE_ATTEMPTS):
        table = Table(
            game=game_slug,
            room=room,
            kind=policy.kind,
            organiser=policy.organiser or "",
            manager_id=policy.manager,
        )
        if policy.hosted:
            # No leading zero, which a spreadsheet or a JSON number would lose.
            table.code = str(10 ** (TABLE_DIGITS - 1) + secrets.randbelow(9 * 10 ** (TABLE_DIGITS - 1)))
            table.match = new_id()
        if plain_sql.insert_if_new(table):
            return table
    raise Refusal("table_full", N_("Too many tables are open. Try again later."))
