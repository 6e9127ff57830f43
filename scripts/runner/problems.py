"""The input files, and what is known to be true of each."""
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from corpus import MANIFEST, Entry, read_manifest
from runner import BenchError
from runner.configuration import Configuration, is_word
from runner.tasks import POINTER_BITS, Task, TaskReader

SMT_STATUS = re.compile(rb"^\s*\(\s*set-info\s+:status\s+(sat|unsat)\s*\)", re.M)
SMT_QUERY = re.compile(rb"^\s*\(\s*check-sat\b", re.M)


@dataclass(frozen=True)
class Problem:
    path: Path
    origin: Path  # The user's file that it was generated from, or itself.
    label: str  # Empty if the truth is not known.
    flags: tuple[str, ...] = ()  # Those under which the label holds.
    task: Task | None = None  # If `path` is a task definition.

    def suits(self, configuration: Configuration) -> bool:
        return (self.path.name.endswith(configuration.takes)
                and configuration.property_name == (self.task.property_name if self.task else None))

    def files(self) -> list[Path]:
        return [self.path, *self.task.input_files, self.task.property_file] if self.task else [self.path]

    def placeholders(self) -> dict[str, list[str]]:
        if self.task is None:
            return {"flags": list(self.flags)}
        return {"input": [str(file.absolute()) for file in self.task.sources],
                "property": [str(self.task.property_file.absolute())],
                "data_model": [self.task.data_model], "bits": [str(POINTER_BITS[self.task.data_model])]}


def smt_status(script: bytes) -> str:
    """Of several queries, one that is sat decides. A status speaks of one query only."""
    statuses = SMT_STATUS.findall(script)
    if b"sat" in statuses:
        return "sat"
    return "unsat" if statuses and len(statuses) >= len(SMT_QUERY.findall(script)) else ""


class Labels:
    """A file's label is in the expected.tsv of a folder above it, or else in its SMT-LIB status."""

    def __init__(self) -> None:
        self.folders: set[Path] = set()
        self.listed: dict[Path, Entry] = {}

    def read_folder(self, folder: Path) -> None:
        self.folders.add(folder)
        for entry in read_manifest(folder / MANIFEST) if (folder / MANIFEST).is_file() else ():
            if not is_word(entry.label):
                raise BenchError(f"{folder / MANIFEST}: the label of {entry.columns['file']} is not a word")
            self.listed.setdefault(entry.path.resolve(), entry)

    def problem(self, file: Path) -> Problem:
        for folder in file.resolve().parents:
            if folder not in self.folders:
                self.read_folder(folder)
        if entry := self.listed.get(file.resolve()):
            return Problem(file, file, entry.label, tuple(entry.columns.get("flags", "").split()))
        return Problem(file, file, smt_status(file.read_bytes()) if file.suffix == ".smt2" else "")


def find_files(inputs: list[Path], suffixes: set[str], out: Path) -> list[Path]:
    """The files named, and those in the folders named, but for what earlier runs left in `out`."""
    wanted = tuple(sorted(suffixes))
    files: dict[Path, Path] = {}
    for given in inputs:
        if not given.exists():
            raise BenchError(f"{given}: there is no such file or folder")
        inside = [file for file in sorted(given.rglob("*"))
                  if not file.resolve().is_relative_to(out.resolve())]
        found = [file for file in (inside if given.is_dir() else [given])
                 if file.name.endswith(wanted) and file.is_file()]
        if not found:
            raise BenchError(f"{given}: nothing to run; the configurations take {', '.join(wanted)} files")
        for file in found:
            files.setdefault(file.resolve(), Path(os.path.relpath(file.resolve())))
    return list(files.values())


def find_problems(inputs: list[Path], leaves: list[Configuration],
                  out: Path) -> tuple[list[Problem], Counter[str]]:
    """The problems, and a count of what was skipped for each reason."""
    files = find_files(inputs, {suffix for leaf in leaves for suffix in leaf.takes}, out)
    named = {given.resolve() for given in inputs}
    task_suffixes = tuple(suffix for leaf in leaves if leaf.property_name for suffix in leaf.takes)
    plain_suffixes = tuple(suffix for leaf in leaves if not leaf.property_name for suffix in leaf.takes)
    reader = TaskReader({leaf.property_name for leaf in leaves if leaf.property_name})
    tasks = [Problem(file, file, task.label, task=task) for file in files if file.name.endswith(task_suffixes)
             for task in reader.read(file, file.resolve() in named)]
    covered_by_tasks = reader.programs - named
    labels = Labels()
    plain = [labels.problem(file) for file in files
             if file.name.endswith(plain_suffixes) and file.resolve() not in covered_by_tasks]
    return plain + tasks, reader.skipped
