"""Remakes the lane games' data: `python scripts/train_arranger.py`. The same seed gives the same files."""

from argparse import ArgumentParser
from typing import Any, NamedTuple

from rich.progress import track

from games import bazhang, shisanshui
from games.lanes.arranger import equilibrium, training
from games.lanes.arranger.advice import (
    FIVE_TABLE_FILE,
    SAMPLE_FILES,
    TABLE_FILE,
    TWINS_SAMPLE_FILE,
    TWO_SEAT_SAMPLE_FILES,
    load_table,
)
from games.lanes.arranger.expectation import Seating
from games.lanes.arranger.lane_table import tabulate
from games.lanes.arranger.opponents import Sample
from games.lanes.game import LaneGame

GAMES = {game.slug: game for game in (bazhang.GAME, shisanshui.GAME)}
DATA = {game.slug: game.advisor.data for game in (bazhang.GAME, shisanshui.GAME)}
WARM_UP_ROUNDS = 3  # each a quarter of the size of the last round, which is the one kept


class Recipe(NamedTuple):
    """One file: a table of lanes if it has no `hands`, else a sample of opponents."""

    game: str
    file: str
    seats: int = 4
    jokers: bool = True
    hands: int = 0
    suit_orders: int = 24


RECIPES = [
    Recipe("bazhang", TABLE_FILE, jokers=False),
    Recipe("bazhang", SAMPLE_FILES[False], jokers=False, hands=60_000, suit_orders=1),
    Recipe("shisanshui", TABLE_FILE),
    Recipe("shisanshui", SAMPLE_FILES[False], jokers=False, hands=24_000),
    Recipe("shisanshui", SAMPLE_FILES[True], hands=24_000),
    *(
        Recipe("shisanshui", file, seats=2, jokers=jokers, hands=24_000)
        for jokers, file in TWO_SEAT_SAMPLE_FILES.items()
    ),
    Recipe("shisanshui", FIVE_TABLE_FILE, seats=8),
    *(
        Recipe("shisanshui", TWINS_SAMPLE_FILE.format(seats=seats), seats, hands=8000, suit_orders=6)
        for seats in range(5, 9)
    ),
]


def make(recipe: Recipe, seed: str) -> None:
    game: LaneGame[Any] = GAMES[recipe.game]
    data, name = DATA[recipe.game], f"{recipe.game}/{recipe.file}"
    house = game.house_rules(recipe.seats, game.options_type())
    rules = game.rules.under(house)
    deck = rules.deck(recipe.seats, recipe.jokers)
    if not recipe.hands:
        print(name)
        tabulate(rules, deck).save(data / recipe.file)
        return
    table, sample = load_table(data, house), None
    if recipe.seats == 2:
        dealt = training.deal_hands(rules, deck, f"{seed}:two seats", recipe.hands)
        start = Sample.load(data / SAMPLE_FILES[recipe.jokers])
        settled = equilibrium.two_seat_sample(rules, table, track(dealt, name, total=recipe.hands), start)
        settled.save(data / recipe.file)
        return
    for number, count in enumerate([recipe.hands // 4] * WARM_UP_ROUNDS + [recipe.hands]):
        dealt = training.deal_hands(rules, deck, f"{seed}:{number}", count)
        hands = track(dealt, f"{name}, round {number}", total=count)
        if sample is None:
            sample = training.first_round(rules, table, hands, recipe.suit_orders)
        else:
            sample = training.next_round(rules, table, hands, sample, deck, Seating(recipe.seats - 1))
    assert sample
    sample.save(data / recipe.file)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="only this game")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--twins", action="store_true", help="only the files for five seats or more")
    only.add_argument("--two-seats", action="store_true", help="only the files for two seats")
    parser.add_argument("--seed", default="self-play")
    parser.add_argument(
        "--keep-lanes", action="store_true", help="keep the tables of lanes, which are slow to make"
    )
    arguments = parser.parse_args()
    seats = range(5, 9) if arguments.twins else [2] if arguments.two_seats else range(2, 9)
    for recipe in RECIPES:
        wanted = recipe.game in (arguments.game or GAMES) and recipe.seats in seats
        if wanted and (recipe.hands or not arguments.keep_lanes):
            make(recipe, arguments.seed)


if __name__ == "__main__":
    main()
