"""A plug-in game whose engine fails on a declaration, and whose bot always fails."""

from pathlib import Path

from games.advice import Advisor
from games.bazhang import Bazhang


class BrokenAdvisor(Advisor):
    def suggest(self, view, strength):
        raise ValueError(f"hidden: {view.cards}")


class Brittle(Bazhang):
    slug = "brittle"
    advisor = BrokenAdvisor()
    folders = (Path(__file__).parent,)

    def apply(self, state, seat, action):
        if action.declare:
            raise KeyError(f"hidden: {state.hands}")
        return super().apply(state, seat, action)


GAME = Brittle()
