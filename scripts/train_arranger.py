"""Remakes the lane games' data: `python scripts/train_arranger.py`. The same seed gives the same files."""

from argparse import ArgumentParser
from typing import NamedTuple

from rich.progress import track

from games import bazhang, shisanshui
from games.cards import FULL_DECK, PLAIN_DECK
from games.lanes.arranger import training
from games.lanes.arranger.grades import Grades, tabulate
from games.lanes.arranger.strengths import GRADES_FILE, SAMPLE_FILES
from games.lanes.bot import LaneAdvisor

DECKS = {False: PLAIN_DECK, True: FULL_DECK}
WARM_UP_ROUNDS = 3  # each a quarter of the size of the last round, which is the one kept


class Recipe(NamedTuple):
    advisor: LaneAdvisor
    jokers: tuple[bool, ...]
    hands: int
    suit_orders: int


RECIPES = {
    "bazhang": Recipe(bazhang.GAME.advisor, jokers=(False,), hands=60_000, suit_orders=1),
    "shisanshui": Recipe(shisanshui.GAME.advisor, jokers=(False, True), hands=24_000, suit_orders=24),
}


def play(name: str, recipe: Recipe, jokers: bool, seed: str) -> None:
    rules, data = recipe.advisor.rules, recipe.advisor.data
    table, sample = Grades.load(data / GRADES_FILE), None
    for number, count in enumerate([recipe.hands // 4] * WARM_UP_ROUNDS + [recipe.hands]):
        dealt = training.deal_hands(rules, DECKS[jokers], f"{seed}:{number}", count)
        hands = track(dealt, f"{name}/{SAMPLE_FILES[jokers]}, round {number}", total=count)
        if sample is None:
            sample = training.first_round(rules, table, hands, recipe.suit_orders)
        else:
            sample = training.next_round(rules, table, hands, sample)
    assert sample
    sample.save(data / SAMPLE_FILES[jokers])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RECIPES, action="append", help="only this game")
    parser.add_argument("--seed", default="self-play")
    parser.add_argument(
        "--keep-lanes", action="store_true", help="keep the table of lanes, which is slow to make"
    )
    arguments = parser.parse_args()
    for name in arguments.game or RECIPES:
        recipe = RECIPES[name]
        if not arguments.keep_lanes:
            print(f"{name}/{GRADES_FILE}")
            tabulate(recipe.advisor.rules, DECKS[max(recipe.jokers)]).save(recipe.advisor.data / GRADES_FILE)
        for jokers in recipe.jokers:
            play(name, recipe, jokers, arguments.seed)


if __name__ == "__main__":
    main()
