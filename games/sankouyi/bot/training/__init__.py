"""Makes weights.npz by self-play: `python -m games.sankouyi.bot.training`. No table imports this."""
