"""The parts of scripts/bench.py. docs/benchmarks.md is its manual."""


class BenchError(Exception):
    """A mistake in what the user gave us. The message names the place."""
