"""Positions for the bots' tests. Cards are written by rank alone, with L and B for the jokers."""

from random import Random

from msgspec.structs import replace

from games.advice import Strength
from games.sankouyi import GAME
from games.sankouyi.combinations import classify, in_order
from games.sankouyi.rules import DECK
from games.sankouyi.state import Bid, Options, Pass, Play, State, Trick
from games.shuffle import Chance


def position(*hands, turn=0, to_beat=None, by=None, bids=(3, None, None, None), bombs=(0, 0, 0, 0)):
    """Seat 0 is the banker. The cards that nobody holds have been played."""
    deck = list(DECK)

    def take(ranks):
        return in_order(deck.pop([card[0] for card in deck].index(rank)) for rank in ranks.replace(" ", ""))

    held = tuple(map(take, hands))
    on_table = take(to_beat or "")
    return State(
        Options(),
        stake=1,
        hands=held,
        bottom=(),
        first_bidder=0,
        turn=turn,
        bids=bids,
        tier=bids[0],
        banker=0,
        trick=Trick((turn - 1) % 4 if by is None else by, on_table, classify(on_table)) if to_beat else None,
        played=((*deck, *on_table), (), (), ()),
        bombs=bombs,
    )


def before_bidding(hand, bids=()):
    """The view of the seat that speaks after these bids."""
    state = GAME.start(GAME.deal(4, Options(), Chance("bidding", [])), Options(), 1)
    for tier in bids:
        state = GAME.act(state, state.turn, Bid(tier) if tier else Pass())
    return replace(own_view(state), cards=position(hand).hands[0])


def own_view(state):
    return GAME.view(state, state.turn)


def written(action):
    return "".join(card[0] for card in action.cards) if isinstance(action, Play) else "pass"


def suggested(state, strength):
    return [written(action) for action in GAME.advisor.suggest(own_view(state), strength)]


def chosen(state, strength):
    return written(GAME.advisor.choose(own_view(state), strength))


def wander(number):
    """Each state of a hand whose seats often stray from the advice. Odd hands are played under 废王."""
    random, options = Random(number), Options(void_jokers=number % 2 == 1)
    state = GAME.start(GAME.deal(4, options, Chance("wander", [str(number)])), options, 1)
    while state.ending is None:
        yield state
        actions = GAME.advisor.suggest(own_view(state), Strength.PLAIN)
        state = GAME.act(state, state.turn, random.choice(actions) if random.random() < 0.3 else actions[0])
