"""Bots, hints and reviews for the lane games. NumPy and the tables are loaded when first needed."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from games.actions import Action
from games.advice import Advisor, Bot, Hint, Remark, Strength
from games.lanes.hands import Rules
from games.lanes.state import Arrange, View

if TYPE_CHECKING:
    from games.lanes.arranger.advice import Arranger

MOST_HINTS = 4


class LaneAdvisor(Advisor[View]):
    def __init__(self, rules: Rules, data: Path) -> None:
        self.rules = rules
        self.data = data

    def suggest(self, view: View, strength: Strength) -> list[Action]:
        return [hint.action for hint in self.hints(view, strength)]

    def hints(self, view: View, strength: Strength) -> list[Hint]:
        return list(islice(self._arranger.hints(view, strength), MOST_HINTS))

    def choose(self, view: View, strength: Strength) -> Action:
        return next(self._arranger.hints(view, strength)).action

    def review(self, view: View, action: Action) -> Remark | None:
        return self._arranger.review(view, action) if isinstance(action, Arrange) else None

    def baselines(self) -> Mapping[str, Bot[View]]:
        return {"ignores-shots": self._ignoring_shots}

    def _ignoring_shots(self, view: View) -> Action:
        return self.choose(replace(view, house=replace(view.house, shoot="off")), Strength.STRONG)

    @cached_property
    def _arranger(self) -> "Arranger":
        from games.lanes.arranger.advice import Arranger

        return Arranger(self.rules, self.data)
