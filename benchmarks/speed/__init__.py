"""Live play under load, beside boardgame.io: `python -m benchmarks.speed`."""
