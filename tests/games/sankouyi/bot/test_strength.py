"""The committed weights still fit the code, and training still learns."""

import numpy as np
import pytest

from games.sankouyi.bot import network_policy, plain, search, sound
from games.sankouyi.bot.network import Network, trained
from games.sankouyi.bot.observation import BANKER, Observation
from games.sankouyi.bot.training import learner
from games.sankouyi.bot.training.optimiser import gradients
from games.sankouyi.bot.training.selfplay import deal
from tests.games.sankouyi.bot.positions import own_view, position


def banker_wins(banker, defenders):
    simulation = deal(200, np.random.default_rng(7))
    while len(live := simulation.skip_forced_passes()):
        bankers_turn = simulation.turn[live] == BANKER
        for policy, rows in ((banker, live[bankers_turn]), (defenders, live[~bankers_turn])):
            if len(rows):
                simulation.play_by(policy, rows)
    return simulation.banker_out


def share_won(policy, rival):
    return (banker_wins(policy, rival).mean() + 1 - banker_wins(rival, policy).mean()) / 2


@pytest.mark.parametrize(
    ("better", "worse", "least"),
    [(sound, plain, 0.58), (network_policy, sound, 0.65), (network_policy, plain, 0.8)],
    ids=["sound-plain", "network_policy-sound", "network_policy-plain"],
)
def test_each_strength_beats_those_below_it(better, worse, least):
    assert share_won(better.scores, worse.scores) > least


def test_the_win_estimator_foretells_who_wins():
    chances = search.banker_chances(deal(200, np.random.default_rng(7)))
    assert np.mean((chances > 0.5) == banker_wins(network_policy.scores, network_policy.scores)) > 0.65


def test_trials_stop_at_the_bound_on_their_work(monkeypatch):
    weighed = []
    scores = network_policy.scores
    monkeypatch.setattr(
        network_policy, "scores", lambda *given: weighed.append(len(given[1])) or scores(*given)
    )
    long_hand = "33 44 55 66 77 88 99 TT JJ QQ KK AA"
    observation = Observation.of(own_view(position(long_hand, long_hand, long_hand, long_hand)))
    search.try_moves(observation, observation.choices().move[:2], search.TRIALS // 2)
    assert sum(weighed[:-1]) < search.MOST_CHOICES <= sum(weighed)


def test_back_propagation_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    network = Network([random.normal(size=shape) for shape in ((4, 5), (6, 4), (5, 1))])
    inputs, slopes = random.normal(size=(7, 3)), random.normal(size=7)
    found = gradients(network, network.activations(inputs), slopes)
    for layer, gradient in zip(network.layers, found, strict=True):
        before, nudge = network(inputs) @ slopes, 1e-7 * random.normal(size=layer.shape)
        layer += nudge
        assert network(inputs) @ slopes - before == pytest.approx((gradient * nudge).sum(), rel=1e-4)


def train(rounds, path):
    pupil = learner.Learner(np.random.default_rng(3))
    for _ in range(rounds):
        pupil.learn_a_round(remaining=1)
    pupil.networks.save(path)
    return trained(path)


def test_training_is_seeded(monkeypatch, tmp_path):
    monkeypatch.setattr(learner, "GAMES_A_ROUND", 30)
    first, second = (train(1, tmp_path / name).move_scorer.layers[-1] for name in "ab")
    assert first.any()
    assert np.array_equal(first, second)


def test_a_little_self_play_improves_on_none(monkeypatch, tmp_path):
    monkeypatch.setattr(learner, "GAMES_A_ROUND", 120)
    shares = []
    for rounds in (0, 5):
        networks = train(rounds, tmp_path / str(rounds))
        monkeypatch.setattr(network_policy, "trained", lambda networks=networks: networks)
        shares.append(share_won(network_policy.scores, plain.scores))
    assert shares[1] > shares[0] + 0.05
