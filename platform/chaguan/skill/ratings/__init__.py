"""The skill rating: its formula, the results that feed it, and keeping it up to date."""
