"""Starting a hand. The terms and the players are read afresh from the database for each."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from accounts.models import Player
from chaguan.ladders.levels import LEVELS
from chaguan.tables.models import Room
from chaguan.tables.models.tables import new_id
from chaguan.tables.rules import commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Amended, Dealt, Left
from chaguan.tables.rules.state import Hand, TableState
from chaguan.tables.rules.terms import Terms
from chaguan.tables.storage.admission import admit, check_admission, identities
from games.refusals import Refusal
from games.shuffle import Chance


def get_going(draft: Draft, newly_ready: Iterable[int]) -> None:
    """Someone has sat down or got ready. Deal if everyone now is, unless the room has closed."""
    terms = _present_terms(draft.state)
    if terms is None:
        commands.close(draft, "staff")
        return
    if terms.ranked:
        # Tell a player who can no longer afford the room now, rather than unseat them at the deal.
        for seat in newly_ready:
            admit(Player.objects.get(pk=draft.state.occupant(seat).player), terms)
    if not draft.state.is_private:
        _follow_room(draft, terms)
    if _all_ready(draft.state) and any(draft.state.people()):
        _deal(draft, terms)


def redeal(draft: Draft, hand: Hand) -> None:
    draft.add(_dealt(draft.state, hand.entropy, hand.stake, hand.redeals + 1))


def _all_ready(state: TableState) -> bool:
    return all(each and each.ready for each in state.seats)


def _follow_room(draft: Draft, terms: Terms) -> None:
    # The options wait for the deal: the last hand is still on show, and is verified against them.
    terms = replace(terms, options=draft.state.terms.options)
    if terms == draft.state.terms:
        return
    draft.add(Amended(terms))
    for seat, occupant in enumerate(draft.state.seats):
        if terms.bots_after is None and occupant and occupant.is_bot:
            draft.add(Left(seat))


def _deal(draft: Draft, terms: Terms) -> None:
    """Unless someone may no longer play here."""
    players = Player.objects.in_bulk([person.player for _, person in draft.state.people()])
    for player in players.values():
        try:
            check_admission(player, terms)
        except Refusal:
            draft.add(Left(commands.seat_of(draft.state, player.pk)))
    if not _all_ready(draft.state):
        return
    table = replace(draft.state, terms=terms)
    for pk, who in identities(table.game_slug, players.values()).items():
        table = table.with_occupant(commands.seat_of(table, pk), who=who, dissolve=False)
    occupants = [table.occupant(seat) for seat in range(len(table.seats))]
    by_levels = min(LEVELS[occupant.who.level].stake for occupant in occupants)
    stake = by_levels if table.game.stake_follows_levels else terms.stake
    draft.add(_dealt(table, tuple(occupant.entropy for occupant in occupants), stake, redeals=0))


def _present_terms(state: TableState) -> Terms | None:
    if state.room_id is None:
        return state.terms
    room = Room.objects.filter(pk=state.room_id, game=state.game_slug, is_open=True).first()
    if room is None:
        return None
    # In a practice room the player chose how strong the bots are.
    return room.terms() if room.ranked else replace(room.terms(), bot_strength=state.terms.bot_strength)


def _dealt(table: TableState, entropy: tuple[str, ...], stake: int, redeals: int) -> Dealt:
    game = table.game
    cards = game.deal(
        len(table.seats), game.read_options(table.terms.options), Chance(table.seed, entropy, redeals)
    )
    return Dealt(replace(table, hand=None), new_id(), entropy, redeals, stake, msgspec.to_builtins(cards))
