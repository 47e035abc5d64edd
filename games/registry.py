"""Finds the installed games through the `chaguan.games` entry point group."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from games.contract import AnyGame
from games.inspection import faults_of

ENTRY_POINT_GROUP = "chaguan.games"


@dataclass(frozen=True)
class Registry:
    games: Mapping[str, AnyGame]
    problems: tuple[str, ...]  # a broken plug-in is left out and reported; it must not take the site down


@cache
def load() -> Registry:
    games: dict[str, AnyGame] = {}
    problems = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=_precedence):
        try:
            game = entry.load()
            faults = faults_of(game)
        except (Exception, SystemExit) as error:
            faults = [f"loading it raises {error!r}"]
        if not faults and game.slug in games:
            faults = [f"another game has the slug {game.slug!r}"]
        if faults:
            problems.append(f"The game `{entry.name} = {entry.value}` is left out: {'; '.join(faults)}.")
        else:
            games[game.slug] = game
    return Registry(dict(sorted(games.items(), key=lambda item: item[1].position)), tuple(problems))


def _precedence(entry: EntryPoint) -> tuple[bool, str]:
    """Ours first, so that a plug-in cannot take their slugs; then the same order in every process."""
    return not entry.value.startswith("games."), entry.value


def installed() -> Mapping[str, AnyGame]:
    """The games by slug."""
    return load().games


def resource_folders(kind: str) -> list[Path]:
    """Every game's folders of one kind: "static", "templates" or "locale"."""
    folders = dict.fromkeys(folder / kind for game in installed().values() for folder in game.folders)
    return [folder for folder in folders if folder.is_dir()]
