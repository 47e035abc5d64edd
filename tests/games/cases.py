"""The named hand records in records/, and hands made up for a test."""

import json
from pathlib import Path

import msgspec

from games import registry
from games.advice import Strength
from games.records import Move, Record, result_of
from games.shuffle import Chance, commitment

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("records").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def case(name):
    """A copy of the record, without the result that it expects."""
    found = next(case for case in CASES if case["name"] == name)
    return json.loads(json.dumps({key: value for key, value in found.items() if key != "expect"}))


def exported_hand(slug, seed="5eed" * 16, redeals=0):
    """A finished hand as the API exports it, played by the plain bots. The seed must not lead to a redeal."""
    game = registry.installed()[slug]
    options, entropy = game.options_type(), [f"from-{seat}" for seat in range(game.default_seats)]
    deal = game.deal(game.default_seats, options, Chance(seed, entropy, redeals))
    state, moves = game.start(deal, options, 5), []
    while seats := game.to_act(state):
        moves.append(Move(seats[0], game.advisor.choose(game.view(state, seats[0]), Strength.PLAIN)))
        state = game.act(state, seats[0], moves[-1].action)
    hand = Record(game, options, 5, deal, tuple(moves)).to_json() | {
        "id": f"{slug}-1",
        "result": result_of(game.outcome(state)),
        "rules_version": game.rules_version,
        "proof": {"commitment": commitment(seed), "seed": seed, "entropy": entropy, "redeals": redeals},
    }
    return msgspec.json.decode(msgspec.json.encode(hand))
