#!/usr/bin/python3
"""Runs provers and solvers over folders of problems, and compares them. See docs/benchmarks.md.

Exit status: 0 done; 1 a verdict is wrong or disputed, or a tool crashed; 2 an error; 130 interrupted.
"""
import argparse
import csv
import fcntl
import shlex
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpus import CorpusError
from runner import BenchError
from runner.campaign import Campaign
from runner.configuration import is_limit, read_configurations, stages
from runner.dispatch import Machines
from runner.models import model_sizes, write_sizes
from runner.plots import FORMATS, write_plots
from runner.problems import find_problems
from runner.results import Result, read_results, write_whole
from runner.summary import flagged, skipped_lines, summary


def positive(text: str) -> float:
    if not is_limit(float(text)):
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("inputs", nargs="*", type=Path, metavar="PATH", help="a file, or a folder to search")
    add("-c", "--configuration", action="append", metavar="NAME", help="a leaf, a branch or all; repeatable")
    add("-f", "--file", type=Path, default=Path(__file__).parent.parent / "benchmarks" / "bench.toml",
        metavar="TOML", help="the configurations (default: benchmarks/bench.toml)")
    add("-o", "--out", type=Path, default=Path("bench-results"), metavar="DIR",
        help="where results go, and are resumed from (default: %(default)s)")
    add("-t", "--seconds", type=positive, help="time limit of each run, in place of the file's")
    add("-m", "--memory-mib", type=positive, metavar="MIB", help="memory limit of each run, likewise")
    add("-j", "--jobs", type=int, help="runs at a time on each host (default: one per core)")
    add("--hosts", type=Path, metavar="FILE", help="run on these hosts, one ssh login a line")
    add("--fresh", action="store_true", help="repeat the runs that are already done")
    add("--plots", choices=FORMATS, default=FORMATS[0], help="the format of the plots (default: %(default)s)")
    add("--list", action="store_true", help="print the configurations")
    add("--report", type=Path, metavar="CSV", help="run nothing; write the table and plots of these results")
    args = parser.parse_intermixed_args()
    if not (args.list or args.report or (args.configuration and args.inputs)):
        parser.error("name a configuration with -c, and a file or folder; --list shows the configurations")
    if args.jobs is not None and args.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if args.hosts is not None and not args.hosts.is_file():
        parser.error(f"--hosts: there is no file {args.hosts}")
    return args


def run(args: argparse.Namespace) -> tuple[list[Result], Counter[str]]:
    leaves = [replace(leaf, seconds=args.seconds or leaf.seconds,
                      memory_mib=args.memory_mib or leaf.memory_mib)
              for leaf in read_configurations(args.file)]
    staged = stages(args.configuration, leaves)
    chosen = [leaf for stage in staged for leaf in stage]
    problems, skipped = find_problems(args.inputs, chosen, args.out / "runs")
    if not problems:
        raise BenchError(f"nothing is left to run\n{skipped_lines(skipped).rstrip()}")
    args.out.mkdir(parents=True, exist_ok=True)
    with open(args.out / ".lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise BenchError(f"{args.out}: another run is writing its results here") from error
        campaign = Campaign(args.out, Machines(args.jobs, args.hosts), args.fresh)
        return campaign.run(staged, problems), skipped


def report(results: list[Result], skipped: Counter[str], out: Path, plot_format: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    sizes = model_sizes(results)
    text = summary(results, sizes, skipped)
    print("\n" + text, flush=True)
    written = [out / "summary.txt"]
    write_whole(written[-1], text.encode())
    if sizes:
        written.append(out / "models.csv")
        write_sizes(written[-1], sizes)
    written += write_plots(out, plot_format, results, sizes)
    print(f"In {out}:", ", ".join(path.name for path in written))


def main() -> int:
    args = parse_arguments()
    try:
        if args.list:
            leaves = read_configurations(args.file)
            width = max([22, *(len(leaf.name) for leaf in leaves)])
            for leaf in leaves:
                print(f"{leaf.name:{width}} {shlex.join(leaf.command)}")
            return 0
        results, skipped = (read_results(args.report), Counter[str]()) if args.report else run(args)
        report(results, skipped, args.out, args.plots)
    except (BenchError, CorpusError, OSError, csv.Error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. The finished runs are kept, and the same command resumes.", file=sys.stderr)
        return 130
    return 1 if flagged(results) else 0


if __name__ == "__main__":
    sys.exit(main())
