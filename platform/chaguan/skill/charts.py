"""The geometry of the progress page's charts, in percent from the top left. Hands are evenly spaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, log10
from statistics import fmean

from chaguan.skill.models import SeatReview, Step
from chaguan.skill.ratings.formula import NEWCOMER

HANDS_AVERAGED = 10
RULES = 4


class Scale:
    """Round numbers that take in all the values."""

    def __init__(self, values: Sequence[float]) -> None:
        least = max(max(values) - min(values), 1) / RULES
        power = 10.0 ** floor(log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        low = floor(min(values) / step)
        self._marks = [step * n for n in range(low, max(ceil(max(values) / step), low + 1) + 1)]

    @property
    def rules(self) -> list[tuple[str, str]]:
        """A label and its height."""
        return [(f"{mark:g}".replace("-", "−"), f"{self.height(mark):.1f}") for mark in self._marks]

    def height(self, value: float) -> float:
        return 100 * (self._marks[-1] - value) / (self._marks[-1] - self._marks[0])

    def line(self, values: Sequence[float], inset: float = 0) -> list[str]:
        gap = (100 - 2 * inset) / max(len(values) - 1, 1)
        return [f"{inset + n * gap:.1f},{self.height(value):.1f}" for n, value in enumerate(values)]


@dataclass(frozen=True)
class Bar:
    middle: str
    top: str
    is_foul: bool


@dataclass(frozen=True)
class Chart:
    rules: list[tuple[str, str]]
    lines: dict[str, list[str]]  # by class
    band: Sequence[str] = ()
    bars: Sequence[Bar] = ()
    bar_width: str = ""


def rating_chart(steps: Sequence[Step], *, from_start: bool) -> Chart:
    skills = [NEWCOMER] * from_start + [step.skill for step in steps]
    lows, highs = ([each.mu + side * each.margin for each in skills] for side in (-1, 1))
    scale = Scale(lows + highs)
    band = scale.line(highs) + scale.line(lows)[::-1]
    return Chart(scale.rules, {"main": scale.line([each.mu for each in skills])}, band)


def accuracy_chart(reviews: Sequence[SeatReview]) -> Chart:
    """What each hand gave up, and the running average."""
    losses = [review.given_up for review in reviews]
    scale, width = Scale([0, *losses]), 100 / len(losses)
    averages = [fmean(losses[max(0, n - HANDS_AVERAGED) : n]) for n in range(1, len(losses) + 1)]
    bars = [
        Bar(f"{(n + 0.5) * width:.1f}", f"{scale.height(review.given_up):.1f}", review.fouled)
        for n, review in enumerate(reviews)
    ]
    return Chart(
        scale.rules, {"main": scale.line(averages, width / 2)}, (), bars, f"{min(width, 8) * 0.7:.2f}"
    )


def luck_chart(reviews: Sequence[SeatReview]) -> Chart:
    """The running totals of the result and of luck."""
    points = list(accumulate((review.points for review in reviews), initial=0.0))
    luck = list(accumulate((review.luck for review in reviews), initial=0.0))
    scale = Scale(points + luck)
    return Chart(scale.rules, {"luck": scale.line(luck), "main": scale.line(points)})
