"""A table's rules: functions from a state to events. They use no database and no socket."""
