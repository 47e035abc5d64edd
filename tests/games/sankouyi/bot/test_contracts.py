import numpy as np
import pytest
from msgspec.structs import replace

from games.advice import Strength
from games.sankouyi import GAME
from games.sankouyi.bot.contracts import CONTRACTS, contract_of, every_contract
from games.sankouyi.bot.moves import count_ranks
from games.sankouyi.bot.observation import Observation
from games.sankouyi.state import SEATS, Options
from games.shuffle import Chance
from tests.games.sankouyi.bot.positions import own_view


def won_biddings(state):
    """The state after each way to bid that makes a banker."""
    if state.banker is not None:
        yield state
    elif state.ending is None:
        for action in GAME.advisor.suggest(own_view(state), Strength.PLAIN):
            yield from won_biddings(GAME.act(state, state.turn, action))


@pytest.mark.parametrize("void_jokers", [False, True])
def test_every_bidding_starts_the_play_of_its_contract(void_jokers):
    options = Options(void_jokers)
    deal = replace(GAME.deal(SEATS, options, Chance("contracts", [])), first_bidder=0)
    dealt = GAME.start(deal, options, 1)
    hands, bottom = np.array([[count_ranks(hand) for hand in dealt.hands]]), count_ranks(dealt.bottom)[None]
    simulated = every_contract(hands, bottom, np.array([void_jokers])).observation()
    met = set()
    for state in won_biddings(dealt):
        contract = contract_of([bid for bid in state.bids if bid is not None])
        met.add(contract)
        real = Observation.of(own_view(state))
        for field in Observation.__struct_fields__:
            assert np.array_equal(getattr(simulated, field)[contract], getattr(real, field)[0])
    assert len(met) == len(CONTRACTS)
