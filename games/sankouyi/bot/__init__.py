"""The 三扣一 bots. They work on many positions at once, in NumPy arrays with one row for each."""
