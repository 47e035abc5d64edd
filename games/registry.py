"""Finds the installed games through the `chaguan.games` entry point group."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from games.contract import AnyGame, Game

ENTRY_POINT_GROUP = "chaguan.games"


@dataclass(frozen=True)
class Registry:
    games: Mapping[str, AnyGame]
    problems: tuple[str, ...]  # a broken plug-in is left out and reported; it must not take the site down


@cache
def load() -> Registry:
    games: dict[str, AnyGame] = {}
    problems = []
    # Ours first, so that a plug-in cannot take their slugs.
    for entry in sorted(
        entry_points(group=ENTRY_POINT_GROUP), key=lambda e: not e.module.startswith("games.")
    ):
        try:
            game = entry.load()
            if not isinstance(game, Game):
                raise TypeError("it is not an instance of games.contract.Game")
            if game.slug in games:
                raise ValueError(f"another game has the slug {game.slug!r}")
            games[game.slug] = game
        except Exception as error:
            problems.append(f"The game {entry.name} = {entry.value} cannot be used: {error}")
    return Registry(dict(sorted(games.items(), key=lambda item: item[1].position)), tuple(problems))


def installed() -> Mapping[str, AnyGame]:
    """The games by slug."""
    return load().games


def resource_folders(kind: str) -> list[Path]:
    """Every game's folders of one kind: "static", "templates" or "locale"."""
    folders = dict.fromkeys(folder / kind for game in installed().values() for folder in game.folders)
    return [folder for folder in folders if folder.is_dir()]
