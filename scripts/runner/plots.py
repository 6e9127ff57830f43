"""The results as pictures."""
import io
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from runner.judge import DECIDED, DISPUTED, WRONG
from runner.models import Size
from runner.properties import FORMULAS
from runner.results import Result, write_whole
from runner.summary import by_configuration

FORMATS = ("png", "pdf", "svg")
MARKERS = "os^vD<>P"
Runs = dict[str, list[Result]]


def cactus(groups: Runs, kind: str) -> Figure:
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for index, (name, results) in enumerate(groups.items()):
        times = sorted(result.seconds for result in results if result.judgement == DECIDED)
        axes.plot(range(1, len(times) + 1), times, marker=MARKERS[index % len(MARKERS)], markersize=3,
                  linewidth=1, label=f"{name} ({len(times)} of {len(results)})")
    axes.set(xlabel=f"{kind} files decided", ylabel="seconds allowed for each", yscale="log", xlim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def scatter(pairs: list[tuple[Result, Result]]) -> Figure:
    """A run that is not decided stands at its time limit."""
    def seconds(result: Result) -> float:
        return result.seconds if result.judgement in (DECIDED, WRONG, DISPUTED) else result.limit_seconds

    def kind(pair: tuple[Result, Result]) -> str:
        judgements = {result.judgement for result in pair}
        if judgements & {WRONG, DISPUTED}:
            return "wrong or disputed"
        return "both decided" if judgements == {DECIDED} else "undecided, drawn at the limit"

    figure = Figure(figsize=(5.5, 5.5), layout="constrained")
    axes = figure.subplots()
    for name, colour, marker in (("both decided", "tab:blue", "o"), ("wrong or disputed", "tab:red", "x"),
                                 ("undecided, drawn at the limit", "tab:gray", "^")):
        points = [(seconds(x), seconds(y)) for x, y in pairs if kind((x, y)) == name]
        if points:
            axes.scatter(*zip(*points), s=18, alpha=0.7, color=colour, marker=marker,
                         label=f"{name} ({len(points)})")
    first, second = pairs[0]
    span = (min(seconds(result) for pair in pairs for result in pair) / 2,
            max(first.limit_seconds, second.limit_seconds) * 2)
    axes.plot(span, span, color="gray", linewidth=0.8)
    axes.axvline(first.limit_seconds, color="gray", linestyle=":")
    axes.axhline(second.limit_seconds, color="gray", linestyle=":")
    axes.set(xlabel=f"{first.configuration}, seconds", ylabel=f"{second.configuration}, seconds",
             xscale="log", yscale="log", xlim=span, ylim=span)
    figure.legend(loc="upper left", bbox_to_anchor=(0.02, 0.9), bbox_transform=axes.transAxes)
    return figure


def model_figure(groups: Runs, sizes: dict[str, Size]) -> Figure:
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    spread, cost = figure.subplots(1, 2)
    for field in ("bytes", "tokens", "declarations", "assertions"):
        values = sorted(getattr(size, field) for size in sizes.values())
        spread.plot(range(1, len(values) + 1), values, marker=".", markersize=3, label=field)
    spread.set(xlabel="models, smallest first", ylabel="size", yscale="symlog", ylim=(0, None))
    spread.xaxis.set_major_locator(MaxNLocator(integer=True))
    spread.legend()
    for index, (name, results) in enumerate(groups.items()):
        points = [(sizes[result.file].bytes, result.seconds) for result in results
                  if result.file in sizes and result.judgement == DECIDED]
        if points:
            cost.scatter(*zip(*points), s=14, alpha=0.7, marker=MARKERS[index % len(MARKERS)], label=name)
    if cost.has_data():
        cost.set(xlabel="bytes", ylabel="seconds to decide", xscale="log", yscale="log")
        cost.legend()
    else:
        cost.set_visible(False)
    return figure


def of_different_properties(first: str, second: str) -> bool:
    """The configuration of a property ends in its name."""
    endings = {name.rpartition(".")[2] for name in (first, second)}
    return len(endings) == 2 and endings <= FORMULAS.keys()


def figures(results: list[Result], sizes: dict[str, Size]) -> Iterator[tuple[str, Figure]]:
    # Writing a model decides nothing, so a configuration that does is compared with none.
    groups = {name: runs for name, runs in by_configuration(results).items()
              if not any(run.output for run in runs) and any(run.judgement == DECIDED for run in runs)}
    kinds: dict[str, Runs] = {}
    for name, runs in groups.items():
        for run in runs:
            kinds.setdefault(Path(run.file).suffix, {}).setdefault(name, []).append(run)
    for suffix, alike in kinds.items():
        yield f"cactus-{suffix[1:]}", cactus(alike, suffix)
    for first, second in combinations(groups, 2):
        others = {result.file: result for result in groups[second]}
        pairs = [(result, others[result.file]) for result in groups[first] if result.file in others]
        if pairs and not of_different_properties(first, second):
            yield f"scatter-{first}-{second}", scatter(pairs)
    if sizes:
        yield "model-sizes", model_figure(groups, sizes)


def write_plots(folder: Path, file_format: str, results: list[Result], sizes: dict[str, Size]) -> list[Path]:
    written = []
    for name, figure in figures(results, sizes):
        picture = io.BytesIO()
        figure.savefig(picture, format=file_format, dpi=130)
        written.append(folder / f"{name.replace('/', '_')}.{file_format}")
        write_whole(written[-1], picture.getvalue())
    return written
