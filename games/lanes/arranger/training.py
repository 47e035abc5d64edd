"""Self-play: each round's sample of opponents is the best answer to the round before."""

from collections.abc import Iterable, Iterator

import numpy as np

from games.cards import FULL_DECK, Cards
from games.lanes.arranger.expectation import Seating
from games.lanes.arranger.lane_table import LaneTable, numbered
from games.lanes.arranger.opponents import CERTAIN, Opponents, Sample
from games.lanes.arranger.solver import Solver
from games.lanes.arranger.strongest_back import strongest_back
from games.lanes.hands import Rules
from games.lanes.state import Arrange
from games.shuffle import Chance

USUAL_TABLE = Seating(rivals=3)


def deal_hands(rules: Rules, deck: Cards, seed: str, count: int) -> Iterator[Cards]:
    chance = Chance(seed)
    return (chance.shuffled(deck)[: sum(rules.sizes)] for _ in range(count))


def first_round(rules: Rules, table: LaneTable, hands: Iterable[Cards], suit_orders: int) -> Sample:
    """Plain players, who are taken never to sweep."""
    return sample_of(rules, [(next(strongest_back(rules, table, cards)), 0) for cards in hands], suit_orders)


def next_round(
    rules: Rules,
    table: LaneTable,
    hands: Iterable[Cards],
    last: Sample,
    deck: Cards = FULL_DECK,
    seating: Seating = USUAL_TABLE,
) -> Sample:
    solver = Solver(rules, table, Opponents(rules, table, last, deck))
    actions = (next(solver.by_expected_value(cards, seating)).action for cards in hands)
    played = [(action, solver.expectation(action, seating).safety[0]) for action in actions]
    return sample_of(rules, played, last.suit_orders)


def sample_of(rules: Rules, played: list[tuple[Arrange, float]], suit_orders: int) -> Sample:
    """From arrangements, each with its chance of paying nothing to one opponent."""
    cards = [np.concatenate([numbered(lane) for lane in action.lanes]) for action, _ in played]
    special = [rules.show(action.lanes, action.declare).special is not None for action, _ in played]
    safety = [round(CERTAIN * safety) for _, safety in played]
    return Sample(
        np.stack(cards, axis=1).astype(np.uint8),
        np.array(special, np.uint8),
        np.array(safety, np.uint8),
        suit_orders,
    )
