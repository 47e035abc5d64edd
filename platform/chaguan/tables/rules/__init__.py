"""A table's rules: pure functions from a state to events. They use no database, socket or clock."""
