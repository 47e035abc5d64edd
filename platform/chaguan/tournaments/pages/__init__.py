"""The tournaments' pages."""
