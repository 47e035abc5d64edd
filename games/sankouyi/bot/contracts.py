"""The ways in which a deal can come to be played. Seats are numbered in the order in which they speak.

Play depends on the bidding only through who is the banker and whom 废弹 binds, so seven hands settle every
way to bid a deal.
"""

from collections.abc import Sequence

import numpy as np

from games.sankouyi.bot.arrays import Flags, Ints
from games.sankouyi.bot.simulation import Simulation, start_play
from games.sankouyi.state import SEATS

# The banker, and how many defenders spoke: those before a top bid, or else all three.
CONTRACTS = sorted({(banker, spoke) for banker in range(SEATS) for spoke in (banker, SEATS - 1)})


def contract_of(bids: Sequence[int]) -> int:
    """Its place in CONTRACTS, from the bids of the seats that spoke."""
    return CONTRACTS.index((bids.index(max(bids)), len(bids) - 1))


def every_contract(hands: Ints, bottom: Ints, void_jokers: Flags) -> Simulation:
    """The start of play for every deal under the first contract, then under the second, and so on."""
    return Simulation.join(
        [
            start_play(
                np.roll(hands, -banker, axis=1),
                bottom,
                np.tile(np.arange(SEATS) >= SEATS - spoke, (len(hands), 1)),
                void_jokers,
            )
            for banker, spoke in CONTRACTS
        ]
    )
