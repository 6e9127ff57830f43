"""Runs configurations on problems, stage by stage, leaving out the runs that results.csv already holds."""
import hashlib
import json
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from runner import BenchError
from runner.configuration import Configuration, producers_of
from runner.dispatch import Machines, dispatch
from runner.job import CRASH, UNAVAILABLE, Job, Measurement
from runner.judge import DECIDED, judge, judge_alone
from runner.problems import Problem
from runner.results import Result, append_result, path_cell, read_results, write_results


def file_digest(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def short_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def fingerprint(configuration: Configuration) -> object:
    """It covers the tool's executable, so that a rebuilt tool is measured again."""
    tool = shutil.which(configuration.command_for(Path(), None)[0])
    return [configuration.name, configuration.command, configuration.rules, float(configuration.seconds),
            float(configuration.memory_mib), tool and file_digest(Path(tool))]


@dataclass(frozen=True)
class Run:
    configuration: Configuration
    problem: Problem
    key: str
    log: Path
    output: Path | None

    @property
    def row(self) -> tuple[str, str]:
        return self.configuration.name, path_cell(self.problem.path)

    def job(self) -> Job:
        # An absolute path cannot be taken for an option.
        output = self.output and self.output.absolute()
        command = self.configuration.command_for(self.problem.path.absolute(), output,
                                                 **self.problem.placeholders())
        return Job(self.key, command, self.configuration.seconds, self.configuration.memory_mib,
                   self.configuration.rules, str(self.log.absolute()), str(output) if output else None)

    def result(self, measured: Measurement) -> Result:
        result = Result(*self.row, path_cell(self.problem.origin), self.problem.label, measured.verdict, "",
                        measured.status, round(measured.seconds, 5), round(measured.memory_mib, 1),
                        self.configuration.seconds, self.configuration.memory_mib, measured.host,
                        path_cell(self.log), "", self.key)
        if self.output and judge_alone(result, self.configuration) == DECIDED:
            if self.output.is_file():
                result.output = path_cell(self.output)
            elif result.verdict != "error":
                result.verdict = CRASH
        result.judgement = judge_alone(result, self.configuration)
        return result


class Campaign:
    def __init__(self, out: Path, machines: Machines, fresh: bool) -> None:
        self.out, self.machines, self.fresh = Path(os.path.relpath(out.resolve())), machines, fresh
        self.table = out / "results.csv"
        earlier = read_results(self.table) if self.table.exists() else []
        self.stored = {(result.configuration, result.file): result for result in earlier}
        write_results(self.table, earlier)

    def plan(self, configuration: Configuration, problems: list[Problem]) -> list[Run]:
        tool = fingerprint(configuration)
        folder = self.out / "runs" / configuration.name
        runs = []
        for problem in problems:
            if problem.suits(configuration):
                readable = re.sub(r"[^\w-]", "_", problem.origin.stem, flags=re.ASCII)[:60]
                stem = folder / f"{readable}-{short_digest(str(problem.path))}"
                key = short_digest([tool, str(problem.path), *map(file_digest, problem.files()),
                                    *problem.flags])
                output = Path(f"{stem}{configuration.makes}") if configuration.makes else None
                runs.append(Run(configuration, problem, key, Path(f"{stem}.out"), output))
        return runs

    def is_done(self, run: Run) -> bool:
        result = self.stored.get(run.row)
        return (result is not None and result.key == run.key and result.verdict != UNAVAILABLE
                and (not result.output or Path(result.output).is_file()))

    def run_stage(self, runs: list[Run]) -> None:
        pending = {run.key: run for run in runs if self.fresh or not self.is_done(run)}
        names = ", ".join(dict.fromkeys(run.configuration.name for run in runs))
        print(f"{names}: {len(pending)} runs to do, {len(runs) - len(pending)} already done", flush=True)
        if not pending:
            return
        # The old rows go first: their logs and generated files are about to be overwritten.
        for run in pending.values():
            self.stored.pop(run.row, None)
        write_results(self.table, self.stored.values())
        with tqdm(total=len(runs), initial=len(runs) - len(pending), unit="run",
                  disable=not sys.stderr.isatty()) as progress:
            def take(measured: Measurement) -> None:
                run = pending.pop(measured.key)
                self.stored[run.row] = run.result(measured)
                append_result(self.table, self.stored[run.row])
                progress.update()

            dispatch([run.job() for run in pending.values()], self.machines, take)
        if pending:
            raise BenchError(f"{len(pending)} runs gave no result, for the reason given above; "
                             "the same command resumes")

    def run(self, stages: list[list[Configuration]], problems: list[Problem]) -> list[Result]:
        """The results of these configurations on these problems. Other rows stay in the file."""
        leaves = [leaf for stage in stages for leaf in stage]
        generated: dict[str, list[Problem]] = {leaf.name: [] for leaf in leaves}
        results = []
        for stage in stages:
            runs = []
            for leaf in stage:
                taken = [file for producer in producers_of(leaf, leaves) for file in generated[producer.name]]
                runs += self.plan(leaf, problems + taken)
            if runs:
                self.run_stage(runs)
            for run in runs:
                result = self.stored.pop(run.row)
                self.stored[run.row] = result  # In the order of the plan, not that in which the runs ended.
                result.label = run.problem.label
                results.append(result)
                if result.output:
                    generated[result.configuration].append(
                        Problem(Path(result.output), run.problem.origin, run.problem.label))
        judge(results, {leaf.name: leaf for leaf in leaves})
        write_results(self.table, self.stored.values())
        return results
