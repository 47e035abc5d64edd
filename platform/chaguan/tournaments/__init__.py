"""Duplicate tournaments and the daily deal."""
