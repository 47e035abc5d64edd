"""Finished hands: history, replay, review and the audit."""
