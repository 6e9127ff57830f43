#!/usr/bin/python3
"""Measures while_prove -T against its targets for speed, memory and scale. Run it on an idle machine.

Exit status: 0 every target is met; 1 one is missed; 2 an error.
"""
import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from corpus import MANIFEST, CorpusError, read_manifest
from runner.job import Job, execute
from runner.summary import table

SCRIPTS = Path(__file__).parent
BENCHMARKS = SCRIPTS.parent / "benchmarks" / "whl"
POINTER_FOLDERS = ("sll", "cyclic", "dll", "nested", "tree", "sort")
SIZES = {"straight": 100_000, "loops": 1000, "branches": 1000, "diamonds": 1000, "disjuncts": 1000,
         "lists": 300, "cursors": 40, "nest": 12}
LINEAR_FAMILIES = ("straight", "loops", "branches", "diamonds")
LIMIT_SECONDS, LIMIT_MIB = 10, 1024
SECONDS_OF_REPEATS = 2


@dataclass(frozen=True)
class Cost:
    name: str
    seconds: float
    ratio: float  # To the time of --version.
    memory_mib: float


@dataclass(frozen=True)
class Figure:
    what: str
    value: float | None  # None if the program was not proved.
    most: float
    unit: str

    @property
    def met(self) -> bool:
        return self.value is not None and self.value <= self.most

    def row(self) -> list[str]:
        shown = "not proved" if self.value is None else f"{self.value:.4g} {self.unit}"
        return [self.what, shown, f"{self.most:g} {self.unit}", "" if self.met else "MISSED"]


def wall_seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


@dataclass(frozen=True)
class Meter:
    prover: str
    repeats: int
    scratch: Path

    def start_up(self) -> float:
        return wall_seconds([self.prover, "--version"])

    def cost(self, name: str, program: Path) -> Cost | None:
        """Medians. The runs alternate with --version, so that a change of load touches both alike."""
        command = [self.prover, "-t", "0", "-T", "-P", str(program)]
        status, once, memory_mib = execute(
            Job("", command, LIMIT_SECONDS, LIMIT_MIB, [], str(self.scratch / "log"), None))
        if status != 0:
            return None
        repeats = max(1, min(self.repeats, int(SECONDS_OF_REPEATS / once)))
        idle, busy = zip(*((self.start_up(), wall_seconds(command)) for _ in range(repeats)))
        return Cost(name, median(busy), median(busy) / median(idle), memory_mib)


def corpus_figures(meter: Meter, verbose: bool) -> Iterator[Figure]:
    names = [entry.columns["file"] for entry in read_manifest(BENCHMARKS / MANIFEST)
             if entry.label == "terminates" and entry.columns["tier"] == "core"]
    textbook = {name: meter.cost(name, BENCHMARKS / name) for name in names
                if name.partition("/")[0] in POINTER_FOLDERS}
    proved = sorted(filter(None, textbook.values()), key=lambda cost: cost.seconds)
    if verbose:
        rows = [[cost.name, f"{cost.seconds * 1000:.2f}", f"{cost.ratio:.2f}", f"{cost.memory_mib:.0f}"]
                for cost in proved]
        print(table([["program", "ms", "x --version", "MiB"], *rows], "<>>>"))
    for name, cost in textbook.items():
        if cost is None:
            yield Figure(name, None, 1, "s")
    if proved:
        yield Figure(f"median of {len(proved)} textbook programs", median(cost.ratio for cost in proved), 3,
                     "x --version")
        yield Figure(f"the slowest, {proved[-1].name}", proved[-1].seconds, 1, "s")
        largest = max(proved, key=lambda cost: cost.memory_mib)
        yield Figure(f"the largest, {largest.name}", largest.memory_mib, 200, "MiB")
    for name in names:
        if "/" not in name:
            cost = meter.cost(name, BENCHMARKS / name)
            yield Figure(name, cost.ratio if cost else None, 5, "x --version")


def scale_figures(meter: Meter, generator: Path) -> Iterator[Figure]:
    def cost_at(family: str, size: int) -> Cost | None:
        program = meter.scratch / "program.wl"
        program.write_bytes(subprocess.check_output([sys.executable, generator, family, str(size)]))
        return meter.cost(family, program)

    for family, size in SIZES.items():
        large = cost_at(family, size)
        yield Figure(f"{family} {size}: time", large.seconds if large else None, LIMIT_SECONDS, "s")
        if large:
            yield Figure(f"{family} {size}: memory", large.memory_mib, LIMIT_MIB, "MiB")
        if large and family in LINEAR_FAMILIES:
            small = cost_at(family, size // 10)
            yield Figure(f"{family} {size}: against {size // 10}",
                         large.seconds / small.seconds if small else None, 15, "x")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prover")
    parser.add_argument("--only", choices=("corpus", "scale"))
    parser.add_argument("--repeats", type=int, default=21, help="most runs of each (default: %(default)s)")
    parser.add_argument("--generator", type=Path, default=SCRIPTS / "scale.py", metavar="SCRIPT",
                        help="a Python script that takes FAMILY SIZE (default: scripts/scale.py)")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every textbook program")
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            meter = Meter(args.prover, max(1, args.repeats), Path(scratch))
            start_up = median(meter.start_up() for _ in range(meter.repeats))
            print(f"--version takes {start_up * 1000:.2f} ms\n", flush=True)
            figures = [] if args.only == "scale" else list(corpus_figures(meter, args.verbose))
            figures += [] if args.only == "corpus" else scale_figures(meter, args.generator)
    except (CorpusError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(table([["", "measured", "at most", ""], *(figure.row() for figure in figures)], "<>><"), end="")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
