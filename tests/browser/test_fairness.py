"""fairness.js against Python, on a page where the browser has no crypto.subtle."""

import hashlib
import hmac
import random

import msgspec
import pytest

from games import registry
from games.actions import Escape
from games.advice import Strength
from games.shuffle import Chance, commitment

SEED, OTHER_SEED = "5" * 64, "6" * 64
CHECK = """async ([game, state, witnessed]) => {
    const { checkDeal } = await import("/static/chaguan/fairness.js");
    return checkDeal(state, witnessed, game && await import(`/static/${game}/deal.js`));
}"""


@pytest.fixture
def page(server, new_page):
    page = new_page(server, lan=True)
    page.goto("/accounts/sign-in/")
    assert page.evaluate("crypto.subtle") is None
    return page


def finished_table(slug, *, seed=SEED, entropy=("mine", "", "", ""), redeals=0, escape=False, **options):
    """What seat 0 is sent when the hand ends, and what it had seen before."""
    game = registry.installed()[slug]
    rules = game.read_options(options)
    state = game.start(game.deal(len(entropy), rules, Chance(seed, entropy, redeals)), rules, 1)
    witnessed = {"commitment": commitment(SEED), "entropy": "mine", "cards": game.view(state, 0).cards}
    while (outcome := game.outcome(state)) is None:
        seat = game.to_act(state)[0]
        move = Escape() if escape else game.advisor.choose(game.view(state, seat), Strength.PLAIN)
        state = game.act(state, seat, move)
    assert outcome.status == "finished"
    proof = {"commitment": commitment(seed), "seed": seed, "entropy": entropy, "redeals": redeals}
    table = {"terms": {"options": rules}, "players": [{"bot": seat > 1} for seat in range(len(entropy))]}
    sent = {
        "seat": 0,
        "view": game.view(state, 0),
        "table": table,
        "ending": {"proof": proof, "sheet": outcome.sheet},
    }
    return msgspec.json.decode(msgspec.json.encode([sent, witnessed | {"redeals": 0}]))


def test_the_hashes_are_the_standard_ones_at_every_length(page):
    chance = random.Random(1)
    messages = [chance.randbytes(length) for length in range(140)]

    found = page.evaluate(
        """async (messages) => {
            const { digest, hmac } = await import("/static/chaguan/sha256.js");
            return messages.map((bytes) => Uint8Array.from(bytes)).map((m) => [...digest(m), ...hmac(m, m)]);
        }""",
        [list(message) for message in messages],
    )

    assert found == [
        [*hashlib.sha256(each).digest(), *hmac.digest(each, each, "sha256")] for each in messages
    ]


def test_honest_deals_are_fair(page):
    tables = [
        ("sankouyi", {}),
        ("sankouyi", {"void_jokers": True, "entropy": ("mine", "a", "", "")}),
        ("sankouyi", {"escape": True}),
        ("bazhang", {"entropy": ("mine", "theirs", "", "", "", "")}),
        ("bazhang", {"escape": True}),
        ("shisanshui", {}),
        ("shisanshui", {"jokers": False, "entropy": ("mine", "")}),
    ]
    for game, terms in tables:
        assert page.evaluate(CHECK, [game, *finished_table(game, **terms)]) == "fair", (game, terms)
    state, witnessed = finished_table("sankouyi", redeals=2)
    assert page.evaluate(CHECK, ["sankouyi", state, witnessed | {"redeals": 2}]) == "fair"


def test_each_way_of_choosing_the_deal_is_caught(page):
    cheats = {
        "another seed": finished_table("bazhang", seed=OTHER_SEED),
        "my entropy dropped": finished_table("bazhang", entropy=("", "", "", "")),
        "entropy made up for a bot": finished_table("bazhang", entropy=("mine", "", "ground", "")),
        "a redeal that never was": finished_table("bazhang", redeals=1),
    }
    cheats["a seed that is not the hash's"] = state, _ = finished_table("bazhang", seed=OTHER_SEED)
    state["ending"]["proof"]["commitment"] = commitment(SEED)
    cheats["the others' cards exchanged"] = state, _ = finished_table("bazhang")
    one, other = (seat["cards"] for seat in state["ending"]["sheet"]["seats"][1:3])
    one[0], other[0] = other[0], one[0]
    cheats["other cards than I was shown"] = _, witnessed = finished_table("bazhang")
    witnessed["cards"][0] = one[0]

    verdicts = {name: page.evaluate(CHECK, ["bazhang", *table]) for name, table in cheats.items()}

    assert verdicts == dict.fromkeys(cheats, "unfair")


def test_a_chosen_first_bidder_is_caught(page):
    state, witnessed = finished_table("sankouyi")
    state["view"]["first_bidder"] ^= 1

    assert page.evaluate(CHECK, ["sankouyi", state, witnessed]) == "unfair"


def test_without_a_witness_or_a_deal_script_nothing_is_claimed(page):
    state, witnessed = finished_table("bazhang")

    assert page.evaluate(CHECK, ["bazhang", state, {}]) == "unproven"
    assert page.evaluate(CHECK, [None, state, witnessed]) == "unproven"
    state, witnessed = finished_table("bazhang", redeals=1)
    assert page.evaluate(CHECK, ["bazhang", state, witnessed | {"redeals": None}]) == "unproven"
