"""杭州三扣一: a banker against three defenders, with two decks."""

from games.sankouyi.game import Sankouyi

GAME = Sankouyi()
