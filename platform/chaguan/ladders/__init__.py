"""Points, levels and leaderboards: one ladder for each game."""
