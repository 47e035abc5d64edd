import pytest

from games.records.verification import verify
from tests.games.cases import exported_hand


@pytest.fixture(params=["sankouyi", "bazhang", "shisanshui"])
def hand(request):
    return exported_hand(request.param, redeals=1)


def failure(hand):
    verdict = verify(hand)
    assert verdict["status"] != "verified"
    return verdict["reason"]


def test_an_honest_hand_is_verified(hand):
    assert verify(hand) == {
        "id": hand["id"],
        "status": "verified",
        "commitment": hand["proof"]["commitment"],
        "checked": ["deal", "actions", "result"],
    }


def test_neither_letter_case_nor_the_order_within_a_hand_matters(hand):
    hand["deal"]["hands"][0] = [card.lower() for card in reversed(hand["deal"]["hands"][0])]
    hand["proof"] |= {name: hand["proof"][name].upper() for name in ("seed", "commitment")}
    assert verify(hand)["status"] == "verified"


def test_two_swapped_cards_fail(hand):
    ours, theirs = hand["deal"]["hands"][:2]
    at = next(at for at, card in enumerate(ours) if card != theirs[at])
    ours[at], theirs[at] = theirs[at], ours[at]
    assert "the deal is not the one" in failure(hand)


def test_any_one_changed_card_fails(hand):
    for cards in hand["deal"]["hands"]:
        for at, card in enumerate(cards):
            cards[at] = "3S" if card != "3S" else "4S"
            assert verify(hand | {"actions": []})["status"] in ("failed", "invalid")
            assert "deal" in failure(hand)
            cards[at] = card


def test_another_first_bidder_fails():
    hand = exported_hand("sankouyi")
    hand["deal"]["first_bidder"] = (hand["deal"]["first_bidder"] + 1) % 4
    assert "the deal is not the one" in failure(hand)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": "0" * 64}, "hash is not the commitment"),
        ({"commitment": ""}, "hash is not the commitment"),
        ({"entropy": ["a", "b", "c", "d"]}, "the deal is not the one"),
        ({"entropy": ["from-0,from-1", "from-2,from-3"]}, "one entropy for each seat"),
        ({"redeals": 0}, "the deal is not the one"),
        ({"redeals": -1}, "redeals"),
        ({"seed": None}, "seed"),
        ({"seed": "\ud800"}, "printable"),
        ({"entropy": ["\ud800"]}, "printable"),
    ],
)
def test_a_changed_proof_fails(change, cause):
    hand = exported_hand("bazhang", redeals=1)
    hand["proof"] |= change
    assert cause in failure(hand)


def test_entropy_from_a_bot_fails(hand):
    assert failure(hand | {"players": [{"bot": False}, {"bot": True}] * 2}) == "a bot added entropy"


def test_a_record_without_a_proof_fails(hand):
    del hand["proof"]
    assert "no `proof`" in failure(hand)


def test_a_changed_action_or_result_fails(hand):
    assert "is against the rules" in failure(hand | {"actions": hand["actions"][:1] * 2})
    assert "the result is not the one" in failure(hand | {"actions": hand["actions"][:-1]})
    hand["result"]["points"][0] += 1
    assert "the result is not the one" in failure(hand)


def test_under_other_rules_only_the_deal_is_checked(hand):
    hand["result"]["points"][0] += 1
    assert verify(hand | {"rules_version": 0})["checked"] == ["deal"]
