"""The 三扣一 bots. They work on many positions at once, in NumPy arrays with one row for each."""

from games.sankouyi.bot.advisor import SankouyiAdvisor

__all__ = ["SankouyiAdvisor"]
