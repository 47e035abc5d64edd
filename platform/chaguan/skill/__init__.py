"""Ratings, accuracy and puzzles: how well someone plays, apart from luck."""
