"""A table in the database: its log, and all that is saved together with a change."""
