"""The moves that a player did not choose, which a review neither blames nor praises."""

from typing import Any

from chaguan.archive.models import Hand


def not_chosen(hand: Hand) -> dict[int, str]:
    """Why, by index into the hand's actions: "escape", or one of `Hand.moves_for`."""
    made_for = {int(at): why for at, why in (hand.moves_for or {}).items()}
    actions = enumerate(hand.record["actions"])
    return made_for | {at: "escape" for at, action in actions if action["type"] == "escape"}


def set_apart(review: Any, hand: Hand) -> dict[str, Any]:
    """A stored review judges every move. This one lists those moves instead, as each seat's `not_judged`."""
    reasons = not_chosen(hand)
    remarks = [remark for remark in review["remarks"] if remark["at"] not in reasons]
    apart = [_move(hand, at, why) for at, why in sorted(reasons.items())]
    return {"remarks": remarks, "seats": [_verdict(each, remarks, apart) for each in review["seats"]]}


def _move(hand: Hand, at: int, why: str) -> dict[str, Any]:
    action = dict(hand.record["actions"][at])
    return {"at": at, "seat": action.pop("seat"), "played": action, "why": why}


def _verdict(verdict: dict[str, Any], remarks: list[Any], apart: list[Any]) -> dict[str, Any]:
    own_remarks, not_judged = (
        [each for each in moves if each["seat"] == verdict["seat"]] for moves in (remarks, apart)
    )
    if not_judged:
        losses = [remark["given_up"] for remark in own_remarks if remark["given_up"] is not None]
        given_up = round(sum(losses), 2) if losses else None
        verdict = verdict | {"given_up": given_up, "expected": None, "luck": None}
    return verdict | {"not_judged": not_judged}
