"""Hand records: finding them in a file, reading them however they are spelled, and refereeing them."""

from games.records.record import Illegal, Move, Record, hint, invalid, read_record, referee, result_of

__all__ = ["Illegal", "Move", "Record", "hint", "invalid", "read_record", "referee", "result_of"]
