"""Helpers that any app's pages may use. They know nothing of cards."""
