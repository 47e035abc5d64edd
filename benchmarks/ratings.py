"""How many hands each measure of skill needs to put three bots of known strengths in the right order.

A pool of deals is played once, and careers are then drawn from it. docs/skill.md has the method.
"""

import argparse
import json
from pathlib import Path
from time import process_time
from typing import Any

from games import registry
from games.arena import Entrant, bots
from games.contract import AnyGame
from games.shuffle import Chance

SEATS = 4
COMPANY = "sound"  # the bot in the other seats
# By game: the bots that play each board, how many deals there are, and how many seats of each are boards.
POOLS = {
    "sankouyi": (("plain", "sound", "strong"), 600, 1),
    "bazhang": (("plain", "strong"), 1000, SEATS),
    "shisanshui": (("plain", "strong"), 600, SEATS),
}


def play_pool(slug: str, share: float) -> list[Any]:
    """Points by board, bot and seat. The bot's own seat comes first."""
    game, (names, deals, seats_tried) = registry.installed()[slug], POOLS[slug]
    options, boards = game.read_options({}), []
    for number in range(round(deals * share)):
        entrants = {name: Entrant(bot) for name, bot in bots(game).items()}
        start = game.start(game.deal(SEATS, options, Chance("ratings", [str(number)])), options, 1)
        for seat in range(seats_tried):
            boards.append([_play(game, start, seat, entrants[name], entrants[COMPANY]) for name in names])
    return boards


def _play(game: AnyGame, state: Any, own: int, entrant: Entrant, company: Entrant) -> list[int]:
    while (outcome := game.outcome(state)) is None:
        seat = game.to_act(state)[0]
        state = game.act(state, seat, (entrant if seat == own else company).choose(game.view(state, seat)))
    points = outcome.points or (0,) * SEATS
    return [*points[own:], *points[:own]]
