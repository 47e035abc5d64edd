import random

import pytest

from chaguan.skill.ratings.formula import BOARD, BOT, HAND, NEWCOMER, Skill, against, rate


@pytest.mark.parametrize(("share", "ranks"), [(1, [1, 2]), (0.5, [1, 1]), (0, [2, 1])])
def test_a_win_a_draw_and_a_loss_are_the_librarys_own(share, ranks):
    own, rival = Skill(1600, 90), Skill(1450, 120)
    (expected,), _ = HAND.rate([[HAND.rating(*own)], [HAND.rating(*rival)]], ranks=ranks)

    assert against(HAND, own, rival, share) == pytest.approx((expected.mu, expected.sigma))


def test_a_banker_gains_what_three_defenders_lose():
    banker, *defenders = (each.mu - 1500 for each in rate(HAND, [NEWCOMER] * 4, [9, -3, -3, -3]))

    assert banker > 0
    assert defenders == pytest.approx([-banker / 3] * 3)


def test_beating_the_strong_counts_for_more_and_bots_never_move():
    over_strong, over_weak = (rate(HAND, [NEWCOMER, Skill(mu, 50)], [1, -1])[0] for mu in (1800, 1200))

    assert over_strong.mu > over_weak.mu > NEWCOMER.mu
    assert rate(HAND, [NEWCOMER, BOT], [1, -1])[1] == BOT


def test_a_board_says_more_than_a_hand_but_a_large_field_is_still_one_game():
    hand, board = (rate(model, [NEWCOMER] * 2, [1, 0])[0] for model in (HAND, BOARD))
    in_a_crowd = rate(BOARD, [NEWCOMER] * 200, [1] + [0] * 199)[0]

    assert board.sigma < hand.sigma < NEWCOMER.sigma
    assert board.mu < in_a_crowd.mu < board.mu + 10


def test_the_margin_takes_in_the_true_rating():
    chance, truth, hits = random.Random(1), 1700, 0
    wins = 1 / (1 + 2.71828 ** ((1500 - truth) / (2**0.5 * HAND.beta)))
    for _ in range(40):
        skill = NEWCOMER
        for _ in range(150):
            skill = against(HAND, skill, BOT, chance.random() < wins)
        hits += abs(skill.mu - truth) < skill.margin

    assert skill.margin < 160
    assert hits >= 35
