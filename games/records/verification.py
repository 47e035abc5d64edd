"""Checks an exported hand: that its seed was the one promised, and that the cards and points follow."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from games.records.record import Illegal, Record, invalid, read_record, result_of
from games.records.spelling import fold, read_loosely
from games.refusals import Malformed
from games.shuffle import Chance, commitment


class Proof(Struct, frozen=True):
    commitment: str
    seed: str
    entropy: tuple[str, ...]
    redeals: Annotated[int, Meta(ge=0)]


class _Result(Struct):
    status: str
    points: list[int] = []


class _Player(Struct):
    bot: bool = False


class _Export(Struct):
    """What an exported hand has beyond a record."""

    id: str | int | None = None
    players: list[_Player] = []
    proof: Proof | None = None
    result: _Result | None = None
    rules_version: int | None = None


class _Failure(Exception):
    """The hand is not what it claims to be."""


def verify(data: object) -> dict[str, Any]:
    """The verdict on a hand given as parsed JSON, whatever is wrong with it."""
    named: dict[str, Any] = {}
    try:
        export = read_loosely("not an exported hand", data, _Export)
        named = {"id": export.id}
        record = read_record(data)
        promised = _check_deal(record, export)
        checked = ["deal", *_check_play(record, export)]
    except Malformed as error:
        return named | invalid(error)
    except _Failure as failure:
        return named | {"status": "failed", "reason": str(failure)}
    return named | {"status": "verified", "commitment": promised, "checked": checked}


def _check_deal(record: Record, export: _Export) -> str:
    """The commitment, if the deal follows from it."""
    if (proof := export.proof) is None:
        raise _Failure("the record has no `proof`")
    # The two are hexadecimal, which the site writes in lower case.
    seed, promised = fold(proof.seed), fold(proof.commitment)
    if not all(text.isprintable() for text in (seed, *proof.entropy)):
        raise Malformed("proof: the seed and the entropy must be printable text")
    if commitment(seed) != promised:
        raise _Failure("the seed's hash is not the commitment")
    game, options = record.game, record.options
    state = game.start(record.deal, options, record.stake)
    seats = game.seat_count(state)
    if len(proof.entropy) != seats:
        raise _Failure("the proof does not have one entropy for each seat")
    # A bot's entropy would be the server's own, chosen after it had seen everyone else's.
    if any(player.bot and entropy for player, entropy in zip(export.players, proof.entropy, strict=False)):
        raise _Failure("a bot added entropy")
    redone = game.deal(seats, options, Chance(seed, proof.entropy, proof.redeals))
    # States, not deals: only the game knows where the order of cards matters.
    if game.start(redone, options, record.stake) != state:
        raise _Failure("the deal is not the one that the seed and the entropy give")
    return promised


def _check_play(record: Record, export: _Export) -> list[str]:
    """What else could be checked. A hand played under other rules keeps the result that they gave it."""
    if export.rules_version not in (None, record.game.rules_version):
        return []
    try:
        result = result_of(record.game.outcome(record.states()[-1]))
    except Illegal as error:
        raise _Failure(f"actions[{error.at}] is against the rules: {error.refusal}") from None
    if export.result is None:
        return ["actions"]
    if (fold(export.result.status), export.result.points) != (result["status"], result.get("points", [])):
        given = result.get("points", result["status"])
        raise _Failure(f"the result is not the one that the actions give: {given}")
    return ["actions", "result"]
