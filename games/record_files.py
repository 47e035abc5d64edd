"""The name that `games.records.files` had in 0.1.0."""

from games.records.files import DEEPEST, LONGEST_RECORD, Entry, read_entries

__all__ = ["DEEPEST", "LONGEST_RECORD", "Entry", "read_entries"]
