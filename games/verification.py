"""The name that `games.records.verification` had in 0.1.0."""

from games.records.verification import Proof, verify

__all__ = ["Proof", "verify"]
