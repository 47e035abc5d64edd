"""The name that `games.records.spelling` had in 0.1.0."""

from games.records.spelling import CONFLICT, fold, gather, read_card, read_loosely

__all__ = ["CONFLICT", "fold", "gather", "read_card", "read_loosely"]
