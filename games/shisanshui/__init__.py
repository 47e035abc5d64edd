"""十三水: thirteen cards each, in lanes of 3, 5 and 5, with wild jokers."""

from pathlib import Path

from msgspec import Struct

from games.lanes.bot import LaneAdvisor
from games.lanes.game import LaneGame
from games.refusals import N_
from games.shisanshui.rules import ShisanshuiRules


class Options(Struct, frozen=True):
    jokers: bool = True  # 百搭


class Shisanshui(LaneGame[Options]):
    slug = "shisanshui"
    name = N_("Shisanshui")
    summary = N_("Thirteen cards in three lanes, for two to four players.")
    position = 3
    cover = ("TS", "JS", "QS", "KS", "AS")
    seats = range(2, 5)
    turn_seconds = 90
    option_labels = {"jokers": N_("Play with two wild jokers")}
    options_type = Options
    rules = ShisanshuiRules()
    advisor = LaneAdvisor(rules, Path(__file__).parent / "data")
    folders = (Path(__file__).parent, Path(__file__).parents[1] / "lanes")

    def has_jokers(self, options: Options) -> bool:
        return options.jokers


GAME = Shisanshui()
