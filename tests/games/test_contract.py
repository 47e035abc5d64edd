import pytest

from games import registry
from games.testkit import check_game


@pytest.mark.parametrize("slug", registry.installed())
def test_every_registered_game_keeps_the_contract(slug):
    game = registry.installed()[slug]
    check_game(game, hands=max(6, len(game.seats)))
