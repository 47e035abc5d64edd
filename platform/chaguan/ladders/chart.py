"""The geometry of the chart of points over time, in percent from the top left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

STEPS = 5


@dataclass(frozen=True)
class Chart:
    line: str  # as the `points` of an SVG polyline
    rules: list[tuple[int, str]]  # a round number of points, and its height
    start: datetime
    end: datetime


def chart_of(history: Sequence[tuple[datetime, int]], *, from_zero: bool) -> Chart:
    """Hands are evenly spaced: on a true time axis, each evening's play would be one upright stroke."""
    totals = [0] * from_zero + [total for _at, total in history]
    step = _round_step(max(totals) - min(totals))
    low, high = min(totals) // step * step, max(totals) // step * step + step

    def height(points: int) -> str:
        return f"{100 * (high - points) / (high - low):.1f}"

    line = " ".join(f"{100 * n / (len(totals) - 1):.1f},{height(total)}" for n, total in enumerate(totals))
    rules = [(points, height(points)) for points in range(low, high + 1, step)]
    return Chart(line, rules, history[0][0], history[-1][0])


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    power: int = 10 ** int(math.log10(max(span / STEPS, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if STEPS * power * factor >= span)
