"""A round of self-play, and what each of its decisions turned out to be worth."""

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from games.sankouyi.bot import features, instinct, plain
from games.sankouyi.bot.arrays import Batch, Flags, Floats, Ints
from games.sankouyi.bot.moves import DECK_COUNTS, PASS
from games.sankouyi.bot.network import Networks, logistic
from games.sankouyi.bot.sight import BANKER
from games.sankouyi.bot.worlds import Worlds, open_play, shuffle_out
from games.sankouyi.state import BOTTOM_SIZE, HAND_SIZE, SEATS

# Whether the banker and the defenders are plain, and how often. The chooser is not told.
LINE_UPS = {(False, False): 0.6, (True, False): 0.25, (False, True): 0.15}
LIMITED_DEFENDERS = {0: 0.45, 1: 0.08, 2: 0.07, 3: 0.4}  # how many spoke in the bidding, and how often
VOID_JOKERS = 0.15

HINDSIGHT = 0.75  # λ: how far a move is judged by what came later, rather than by the judge's next word
OVERTAKING = 0.01  # the chance of winning that must be gained by beating a partner's play
NEGLIGIBLE = 0.002  # choices less likely than this are left out of the lesson


class Options(Batch, frozen=True):
    """The choices that the chooser weighed, with each decision's together."""

    inputs: Floats
    base: Floats
    likelihood: Floats
    taken: Flags


class Decisions(Batch, frozen=True):
    game: Ints
    options: Ints  # how many
    by_banker: Flags
    overtook: Flags
    world: Floats  # the judge's inputs


class Lesson(Struct, frozen=True):
    decisions: Decisions
    options: Options
    banker_chance: Floats  # for each decision, with hindsight
    advantage: Floats  # for each decision: how much better it went for its side than the judge expected


def deal(count: int, random: Generator) -> Worlds:
    piles = shuffle_out(DECK_COUNTS, [HAND_SIZE] * SEATS + [BOTTOM_SIZE], count, random)
    spoke = random.choice(list(LIMITED_DEFENDERS), count, p=list(LIMITED_DEFENDERS.values()))
    limited = np.arange(SEATS) >= SEATS - spoke[:, None]
    return open_play(piles[:, :SEATS], piles[:, SEATS], limited, random.random(count) < VOID_JOKERS)


def play_round(networks: Networks, count: int, random: Generator) -> Lesson:
    worlds = deal(count, random)
    plain_sides = random.choice(list(LINE_UPS), count, p=list(LINE_UPS.values()))
    turns = []
    while len(live := worlds.skip_forced_passes()):
        is_plain = plain_sides[live, np.minimum(worlds.turn[live], 1)]
        if is_plain.any():
            worlds.play_by(plain.scores, live[is_plain])
        if not is_plain.all():
            turns.append(_explore(networks, worlds, live[~is_plain], plain_sides, random))

    decisions = Decisions.join([decisions for decisions, _ in turns])
    expected = logistic(networks.judge(decisions.world))
    chance = _with_hindsight(decisions.game, expected, worlds.banker_out)
    advantage = np.where(decisions.by_banker, 1, -1) * (chance - expected) - OVERTAKING * decisions.overtook
    return Lesson(decisions, Options.join([options for _, options in turns]), chance, advantage)


def _explore(
    networks: Networks, worlds: Worlds, games: Ints, plain_sides: Flags, random: Generator
) -> tuple[Decisions, Options]:
    """Make one move in each of these games, drawn by its likelihood."""
    before = worlds[games]
    sight = before.sight()
    choices = sight.choices()
    inputs, base = instinct.appraise(sight, choices)
    scores = base + networks.chooser(inputs)
    drawn = choices.best(scores + random.gumbel(size=len(scores)))
    worlds.play(games, choices.move[drawn])

    likelihood = instinct.likelihoods(choices, scores)
    taken = np.zeros(len(choices), bool)
    taken[drawn] = True
    kept = taken | (likelihood > NEGLIGIBLE)
    decisions = Decisions(
        game=games,
        options=np.bincount(choices.row[kept]),
        by_banker=sight.seat == BANKER,
        overtook=sight.follows_partner & (choices.move[drawn] != PASS),
        world=features.of_worlds(before, plain_sides[games]),
    )
    return decisions, Options(inputs, base, likelihood, taken)[kept]


def _with_hindsight(games: Ints, expected: Floats, results: Flags) -> Floats:
    """For each decision, a blend of the judge's later words on its game and of the result: the λ-return."""
    later = results.astype(float).tolist()
    returns = []
    for game, chance in zip(games[::-1].tolist(), expected[::-1].tolist(), strict=True):
        returns.append(later[game])
        later[game] = HINDSIGHT * later[game] + (1 - HINDSIGHT) * chance
    return np.array(returns[::-1])
