"""Faults, done to real server processes while ranked hands are being played."""
