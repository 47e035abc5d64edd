"""Coins (银子): wallets, service fees and forfeits, in a double-entry ledger."""
