"""Rooms and live play: the log, clocks, sockets, delivery and settlement."""
