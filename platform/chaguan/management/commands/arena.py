import json
import sys
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from games import arena, registry
from games.advice import Strength
from games.contract import AnyGame
from games.options import in_full

T = TypeVar("T")

MOST_DEALS = 10**7


class Command(BaseCommand):
    help = "Plays one bot against another on duplicate deals, and prints its results with 95% intervals."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        bots = f"{', '.join(Strength)}, or one of the game's baselines"
        parser.add_argument("game", help=", ".join(registry.installed()))
        parser.add_argument("challenger", nargs="?", default="strong", help=f"{bots} (default: strong)")
        parser.add_argument("rival", nargs="?", default="plain", help="the same (default: plain)")
        parser.add_argument("--deals", type=int, default=1000, help="how many (default: 1000)")
        parser.add_argument("--seats", type=int, help="how many (default: the game's usual number)")
        parser.add_argument("--options", default="{}", help="the game's options, as a JSON object")
        parser.add_argument("--pairing", help="how the bots share out a deal (default: the game's own way)")
        parser.add_argument("--seed", default="arena", help="any text; it fixes the deals (default: arena)")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        match = _read_match(options)
        if not 2 <= options["deals"] <= MOST_DEALS:
            raise CommandError(f"A match is at least 2 deals, for an interval, and at most {MOST_DEALS}.")
        numbers = track(
            range(options["deals"]),
            description="Playing",
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        standings = arena.standings(map(match.play, numbers))
        report = {
            **{name: options[name] for name in ("game", "challenger", "rival", "deals", "seed")},
            "seats": match.seats,
            "options": match.options,
            "standings": standings,
            "cpu_ms_per_move": {"challenger": _pace(match.challenger), "rival": _pace(match.rival)},
        }
        self.stdout.write(msgspec.json.encode(report).decode() if options["json"] else _describe(report))


def _read_match(options: Mapping[str, Any]) -> arena.Match:
    game = _pick("game", options["game"], registry.installed())
    bots, pairings = arena.bots(game), arena.pairings(game)
    if not options["seed"].isprintable():
        raise CommandError("The seed must be printable text.")
    return arena.Match(
        game,
        challenger=arena.Entrant(_pick("bot", options["challenger"], bots)),
        rival=arena.Entrant(_pick("bot", options["rival"], bots)),
        pairing=_pick("pairing", options["pairing"] or next(iter(pairings)), pairings),
        seats=_read_seats(game, options["seats"]),
        options=_read_options(game, options["options"]),
        seed=options["seed"],
    )


def _pick(what: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise CommandError(f"There is no {what} {name!r}. Choose from: {', '.join(choices) or 'none'}.")
    return choices[name]


def _read_seats(game: AnyGame, seats: int | None) -> int:
    if seats is None:
        return game.default_seats
    if seats not in game.seats:
        raise CommandError(f"--seats must be one of: {', '.join(map(str, game.seats))}.")
    return seats


def _read_options(game: AnyGame, text: str) -> Any:
    try:
        options = game.read_options(given := json.loads(text))
    except (ValueError, RecursionError) as error:
        raise CommandError(f"--options cannot be read: {error}") from None
    # Records may have unknown keys, but here a slip would quietly measure the wrong game.
    for name in given:
        _pick("option", name, in_full(options))
    return options


def _pace(entrant: arena.Entrant) -> float:
    return 1000 * entrant.seconds / max(entrant.moves, 1)


def _describe(report: Mapping[str, Any]) -> str:
    lines = ["{game}, {seats} seats: {challenger} against {rival} on {deals} deals".format_map(report)]
    for role, standing in report["standings"].items():
        points, wins = standing.points, standing.wins
        lines.append(
            f"{role:<12}{points.mean:+.3f} ± {points.margin:.3f} points a hand, "
            f"wins {wins.mean:.1%} ± {wins.margin:.1%}"
        )
    paces = (f"{report[side]} {pace:.2f} ms" for side, pace in report["cpu_ms_per_move"].items())
    return "\n".join([*lines, f"Intervals are 95%. CPU time a move: {', '.join(paces)}."])
