"""十点半: draw as near to ten and a half as you dare."""

from shidianban.game import Shidianban

GAME = Shidianban()
