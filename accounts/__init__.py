"""Players, guests, bans, tokens and rate limits."""
