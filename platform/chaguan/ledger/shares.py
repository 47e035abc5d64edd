"""The arithmetic of turning a hand's points into coins."""

from collections.abc import Sequence


def coins_for(points: Sequence[int], limits: Sequence[int | None], rate: int) -> list[int]:
    """What each seat wins or loses. The house has whatever these lack of summing to zero.

    A seat wins or loses at most its limit (None for no limit). The side that then claims more than
    the other is scaled down to match it. Forfeited points put the house on the winning side.
    """
    claims = [_within(seat_points * rate, limit) for seat_points, limit in zip(points, limits, strict=True)]
    claims.append(-sum(points) * rate)
    wins, losses = [max(claim, 0) for claim in claims], [max(-claim, 0) for claim in claims]
    pot = min(sum(wins), sum(losses))
    return [won - lost for won, lost in zip(_share(pot, wins), _share(pot, losses), strict=True)][:-1]


def _within(claim: int, limit: int | None) -> int:
    return claim if limit is None else max(-limit, min(claim, limit))


def _share(pot: int, claims: Sequence[int]) -> list[int]:
    """The pot in proportion to the claims. Odd coins go to the largest remainders, then to the first."""
    total = sum(claims) or 1
    shares = [pot * claim // total for claim in claims]
    by_remainder = sorted(range(len(claims)), key=lambda index: -(pot * claims[index] % total))
    for index in by_remainder[: pot - sum(shares)]:
        shares[index] += 1
    return shares
