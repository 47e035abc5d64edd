"""A club's totals: counted from the archive's matches, read for any days, and audited."""
