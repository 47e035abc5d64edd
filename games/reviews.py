"""The review of a whole hand (复盘): each move judged from what its seat could see at the time."""

from msgspec import Struct, to_builtins

from games.actions import Escape
from games.records import Record, read_record


class Note(Struct, frozen=True):
    """A remark on the record's action number `at`. Values are expected points at the hand's stake."""

    at: int
    seat: int
    played: object
    best: object
    played_value: float | None
    best_value: float | None
    given_up: float | None


class Verdict(Struct, frozen=True):
    """A seat's points, taken apart: `points` = the best on offer - `given_up` + `luck`."""

    seat: int
    points: int
    given_up: float | None
    # Only for a seat whose hand was one decision: after several, no one value is what it could expect.
    expected: float | None
    luck: float | None


class HandReview(Struct, frozen=True):
    remarks: list[Note]
    seats: list[Verdict]


def review_as_json(data: object) -> object:
    """The same from JSON to JSON, for another process."""
    return to_builtins(review(read_record(data)))


def review(record: Record) -> HandReview:
    game, states = record.game, record.states()
    notes = []
    for at, (move, state) in enumerate(zip(record.moves, states, strict=False)):
        if isinstance(move.action, Escape):
            continue
        if remark := game.advisor.review(game.view(state, move.seat), move.action):
            played, best = (
                _scaled(value, record.stake) for value in (remark.played_value, remark.best_value)
            )
            given_up = None if played is None or best is None else _scaled(max(0, best - played))
            notes.append(Note(at, move.seat, move.action, remark.best, played, best, given_up))
    outcome = game.outcome(states[-1])
    points = outcome.points if outcome else ()
    return HandReview(notes, [_verdict(record, notes, seat, gained) for seat, gained in enumerate(points)])


def _verdict(record: Record, notes: list[Note], seat: int, points: int) -> Verdict:
    own = [note for note in notes if note.seat == seat]
    losses = [note.given_up for note in own if note.given_up is not None]
    one_decision = sum(move.seat == seat for move in record.moves) == 1
    expected = own[0].played_value if own and one_decision else None
    luck = None if expected is None else _scaled(points - expected)
    return Verdict(seat, points, _scaled(sum(losses)) if losses else None, expected, luck)


def _scaled(value: float | None, stake: int = 1) -> float | None:
    return None if value is None else round(float(value) * stake, 2)
