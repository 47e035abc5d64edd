from typing import Any

from django.apps import AppConfig
from django.core import checks

from games import registry


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        checks.register(check_games)


def check_games(**kwargs: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(problem, id="games.W001") for problem in registry.load().problems]
