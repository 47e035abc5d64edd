"""A round of self-play, and what each of its decisions turned out to be worth."""

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from games.sankouyi.bot import features, network_policy, plain
from games.sankouyi.bot.arrays import Batch, Flags, Floats, Ints
from games.sankouyi.bot.moves import DECK_COUNTS, PASS
from games.sankouyi.bot.network import Networks, logistic
from games.sankouyi.bot.observation import BANKER
from games.sankouyi.bot.simulation import Simulation, deal_piles, start_play
from games.sankouyi.state import BOTTOM_SIZE, HAND_SIZE, SEATS

# Whether the banker and the defenders are plain, and how often. The move scorer is not told.
LINE_UPS = {(False, False): 0.6, (True, False): 0.25, (False, True): 0.15}
LIMITED_DEFENDERS = {0: 0.45, 1: 0.08, 2: 0.07, 3: 0.4}  # how many spoke in the bidding, and how often
VOID_JOKERS = 0.15

LATER_WEIGHT = 0.75  # λ: how far a move is judged by what came later, rather than by the next estimate
OVERTAKING_PENALTY = 0.01  # the chance of winning that must be gained by beating a partner's play
NEGLIGIBLE = 0.002  # choices less likely than this are left out of the samples


class Options(Batch, frozen=True):
    """The choices that the move scorer weighed, with each decision's together."""

    inputs: Floats
    base: Floats
    likelihood: Floats
    taken: Flags


class Decisions(Batch, frozen=True):
    game: Ints
    options: Ints  # how many
    by_banker: Flags
    overtook: Flags
    estimator_inputs: Floats


class Samples(Struct, frozen=True):
    decisions: Decisions
    options: Options
    banker_chance: Floats  # for each decision, given what came later
    advantage: Floats  # for each decision: how much better it went for its side than expected


def deal(count: int, random: Generator) -> Simulation:
    piles = deal_piles(DECK_COUNTS, [HAND_SIZE] * SEATS + [BOTTOM_SIZE], count, random)
    spoke = random.choice(list(LIMITED_DEFENDERS), count, p=list(LIMITED_DEFENDERS.values()))
    limited = np.arange(SEATS) >= SEATS - spoke[:, None]
    return start_play(piles[:, :SEATS], piles[:, SEATS], limited, random.random(count) < VOID_JOKERS)


def play_round(networks: Networks, count: int, random: Generator) -> Samples:
    simulation = deal(count, random)
    plain_sides = random.choice(list(LINE_UPS), count, p=list(LINE_UPS.values()))
    turns = []
    while len(live := simulation.skip_forced_passes()):
        is_plain = plain_sides[live, np.minimum(simulation.turn[live], 1)]
        if is_plain.any():
            simulation.play_by(plain.scores, live[is_plain])
        if not is_plain.all():
            turns.append(_explore(networks, simulation, live[~is_plain], plain_sides, random))

    decisions = Decisions.join([decisions for decisions, _ in turns])
    expected = logistic(networks.win_estimator(decisions.estimator_inputs))
    chance = _lambda_returns(decisions.game, expected, simulation.banker_out)
    advantage = (
        np.where(decisions.by_banker, 1, -1) * (chance - expected) - OVERTAKING_PENALTY * decisions.overtook
    )
    return Samples(decisions, Options.join([options for _, options in turns]), chance, advantage)


def _explore(
    networks: Networks, simulation: Simulation, games: Ints, plain_sides: Flags, random: Generator
) -> tuple[Decisions, Options]:
    """Make one move in each of these games, drawn by its likelihood."""
    before = simulation[games]
    observation = before.observation()
    choices = observation.choices()
    inputs, base = network_policy.inputs_and_base_scores(observation, choices)
    scores = base + networks.move_scorer(inputs)
    drawn = choices.best(scores + random.gumbel(size=len(scores)))
    simulation.play(games, choices.move[drawn])

    likelihood = network_policy.likelihoods(choices, scores)
    taken = np.zeros(len(choices), bool)
    taken[drawn] = True
    kept = taken | (likelihood > NEGLIGIBLE)
    decisions = Decisions(
        game=games,
        options=np.bincount(choices.row[kept]),
        by_banker=observation.seat == BANKER,
        overtook=observation.follows_partner & (choices.move[drawn] != PASS),
        estimator_inputs=features.of_simulation(before, plain_sides[games]),
    )
    return decisions, Options(inputs, base, likelihood, taken)[kept]


def _lambda_returns(games: Ints, expected: Floats, results: Flags) -> Floats:
    """For each decision, a blend of the later estimates for its game and of the result: the λ-return."""
    later = results.astype(float).tolist()
    returns = []
    for game, chance in zip(games[::-1].tolist(), expected[::-1].tolist(), strict=True):
        returns.append(later[game])
        later[game] = LATER_WEIGHT * later[game] + (1 - LATER_WEIGHT) * chance
    return np.array(returns[::-1])
