"""The results as tables of text."""
from collections import Counter
from statistics import median

from runner.job import UNAVAILABLE
from runner.judge import DECIDED, DISPUTED, FAILED, WRONG
from runner.models import Size
from runner.results import Result


def by_configuration(results: list[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.configuration, []).append(result)
    return groups


def table(rows: list[list[str]], alignment: str) -> str:
    """`alignment` has a < or a > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "".join("  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, alignment, widths))
                   .rstrip() + "\n" for row in rows)


def printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)


def flagged(results: list[Result]) -> list[Result]:
    return [result for result in results if result.judgement in (WRONG, DISPUTED, FAILED)]


def configuration_row(name: str, results: list[Result]) -> list[str]:
    judged = Counter(result.judgement for result in results)
    times = [result.seconds for result in results if result.judgement == DECIDED]
    verdicts = sorted(Counter(result.verdict for result in results).items(), key=lambda p: (-p[1], p[0]))
    return [name, str(len(results)), str(judged[DECIDED]), str(judged[WRONG] + judged[DISPUTED]),
            *([f"{figure:.3f}" for figure in (median(times), max(times), sum(times))] if times else "---"),
            f"{max(result.memory_mib for result in results):.0f}",
            ", ".join(f"{count} {verdict}" for verdict, count in verdicts)]


def flag_line(result: Result) -> str:
    label = f", labelled {result.label}" if result.label else ""
    return (f"{result.judgement.upper()}: {result.configuration} on {printable(result.origin)}: "
            f"{result.verdict}{label}; see {printable(result.log)}\n")


def skipped_lines(skipped: Counter[str]) -> str:
    return "".join(f"Skipped {count}: {printable(reason)}\n" for reason, count in sorted(skipped.items()))


def summary(results: list[Result], sizes: dict[str, Size], skipped: Counter[str]) -> str:
    groups = by_configuration(results)
    heading = ["configuration", "runs", "decided", "wrong", "median s", "max s", "total s", "MiB", "verdicts"]
    parts = [table([heading, *(configuration_row(name, runs) for name, runs in groups.items())], "<>>>>>>><")]
    if sizes:
        rows = [[name, str(min(values)), f"{median(values):.0f}", str(max(values))]
                for name, values in zip(Size._fields, zip(*sizes.values()))]
        parts.append(table([[f"{len(sizes)} models", "min", "median", "max"], *rows], "<>>>"))
    parts.append(skipped_lines(skipped))
    parts.append("".join(map(flag_line, flagged(results))))
    parts.append("".join(f"{name}: its tool was not found\n" for name, runs in groups.items()
                         if any(result.verdict == UNAVAILABLE for result in runs)))
    return "\n".join(filter(None, parts))
