"""What the two networks are told, as columns of about unit size. A change here needs new weights."""

import numpy as np

from games.sankouyi.bot.arrays import Flags, Floats, Ints
from games.sankouyi.bot.counting import Threats, threats
from games.sankouyi.bot.moves import CARDS, DECIDING_RANK, IS_BOMB, KIND, LEAST_BOMB, PASS, RANKS, SIZE
from games.sankouyi.bot.observation import Choices, Observation
from games.sankouyi.bot.simulation import Simulation
from games.sankouyi.bot.split import Split, split
from games.sankouyi.combinations import ACE, SETS, Kind
from games.sankouyi.state import SEATS


def _columns(*parts: Floats | Ints | Flags) -> Floats:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)


def _at_most(values: Ints | Floats, *steps: int) -> Flags:
    return values[..., None] <= np.array(steps)


_IS_SET = np.isin(KIND, [*SETS.values(), Kind.FULL_HOUSE])
_WIDTH = _IS_SET * (CARDS.max(axis=1) - 1)
_MOVES = _columns(
    KIND[:, None] == np.array(["pass", *SETS.values(), Kind.FULL_HOUSE, Kind.STRAIGHT]),
    np.isin(KIND, [Kind.PAIR_RUN, Kind.TRIPLE_RUN, Kind.BUTTERFLY]),
    IS_BOMB,
    IS_BOMB * (SIZE - LEAST_BOMB) / 2,
    SIZE / 5,
    DECIDING_RANK / 7,
    DECIDING_RANK[:, None] >= RANKS[ACE:],
)
# [rank, band]: 3 to 6, 7 to T, J to K, and then each rank by itself.
_BANDS = np.eye(7, dtype=np.float32)[[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 6]]
_SETS_BY_BAND = np.kron(_BANDS, np.eye(len(SETS), dtype=np.float32))
_SUM_BY_WIDTH = np.tile(np.eye(len(SETS), dtype=np.float32), (len(RANKS), 1))


def _hand(hand: Split) -> Floats:
    plays = hand.plays()
    bombs = np.sort((hand.bombs * len(RANKS) + RANKS) * (hand.bombs > 0))[:, -3:]
    return _columns(
        hand.sets.reshape(len(hand), -1) @ _SETS_BY_BAND,
        hand.runs,
        hand.cards_in_runs / 10,
        hand.cost / 2,
        plays / 4,
        _at_most(plays, 0, 1, 2, 3),
        bombs > 0,
        np.maximum(bombs / len(RANKS) - LEAST_BOMB, 0),
    )


def _limits(bombs_allowed: Ints) -> Flags:
    return _at_most(bombs_allowed, 0, 1)


def _lengths(cards_left: Ints) -> Floats:
    return _columns(cards_left / 12, _at_most(cards_left, 1, 2, 3, 5, 12))


def _situation(observation: Observation, danger: Threats) -> Floats:
    rows, others = np.arange(len(observation))[:, None], observation.others
    return _columns(
        observation.seat[:, None] == np.arange(SEATS),
        observation.to_beat_seat[:, None] == others,
        observation.follows_partner,
        _MOVES[observation.to_beat],
        _lengths(observation.cards_left[rows, others]),
        _lengths(observation.shortest_opponent),
        _limits(observation.bombs_allowed[rows, others]),
        _limits(observation.own_bombs_allowed),
        observation.unseen @ _BANDS / _BANDS.sum(axis=0) / 3,
        danger.bombs[..., 0],
        np.einsum("ns,nsl->nl", observation.opposed, danger.bombs),
    )


def of_choices(observation: Observation, choices: Choices, rest: Split) -> Floats:
    """For each choice: the situation, the move, how likely it is to stand, and the hand that it leaves."""
    row, move = choices.row, choices.move
    danger = threats(observation)
    cards_left = np.take_along_axis(observation.cards_left, observation.others, axis=1)[row]
    opposed = observation.opposed

    standing = np.where(move == PASS, observation.to_beat[row], move)
    size = SIZE[standing, None]
    stands = danger.unanswered[row, :, DECIDING_RANK[standing], _WIDTH[standing]] * _IS_SET[standing, None]
    stands[cards_left < size] = 1

    # The sets left in the hand, each weighed by the chance that an opponent can beat it.
    beaten = 1 - np.where(opposed[..., None, None], danger.unanswered, 1).prod(axis=1)
    sets, beaten = rest.sets.reshape(len(row), -1), beaten.reshape(len(observation), -1)[row]
    losers = (sets * beaten) @ _SUM_BY_WIDTH
    winners = sets @ _SUM_BY_WIDTH - losers
    sure_losers = (sets * beaten**4) @ _SUM_BY_WIDTH

    return _columns(
        _situation(observation, danger)[row],
        _MOVES[move],
        stands,
        np.where(opposed[row], stands, 1).prod(axis=1),
        cards_left == size,
        observation.shortest_opponent[row] == SIZE[standing],
        (observation.at(observation.cards_left, observation.seat)[row] - SIZE[move]) / 12,
        _hand(rest),
        rest.cost - np.minimum.reduceat(rest.cost, choices.starts())[row],
        losers / 2,
        sure_losers / 2,
        winners,
        np.minimum(losers.sum(axis=1, keepdims=True), [1, 2]),
    )


def of_simulation(simulation: Simulation, plain_sides: Flags) -> Floats:
    """All four hands and the trick. `plain_sides` is [row, 2]: whether the banker and defenders are plain."""
    hands = split(simulation.hands.reshape(-1, len(RANKS)), simulation.bombs_allowed.ravel())
    by_seat = _hand(hands).reshape(len(simulation), SEATS, -1)
    return _columns(
        by_seat,
        _lengths(simulation.cards_left),
        _limits(simulation.bombs_allowed[:, 1:]),
        simulation.turn[:, None] == np.arange(SEATS),
        simulation.to_beat_seat[:, None] == np.arange(SEATS),
        _MOVES[simulation.to_beat],
        plain_sides,
    )
