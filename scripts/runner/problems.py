"""The input files, and what is known to be true of each."""
import os
import re
from dataclasses import dataclass
from pathlib import Path

from corpus import MANIFEST, read_manifest
from runner import BenchError
from runner.configuration import is_word

SMT_STATUS = re.compile(rb"^\s*\(\s*set-info\s+:status\s+(sat|unsat)\s*\)", re.M)
SMT_QUERY = re.compile(rb"^\s*\(\s*check-sat\b", re.M)


@dataclass(frozen=True)
class Problem:
    path: Path
    origin: Path  # The user's file that it was generated from, or itself.
    label: str  # Empty if the truth is not known.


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
        self.listed: dict[Path, str] = {}

    def read_folder(self, folder: Path) -> None:
        self.folders.add(folder)
        for entry in read_manifest(folder / MANIFEST) if (folder / MANIFEST).is_file() else ():
            if not is_word(entry.label):
                raise BenchError(f"{folder / MANIFEST}: the label of {entry.columns['file']} is not a word")
            self.listed.setdefault(entry.path.resolve(), entry.label)

    def of(self, file: Path) -> str:
        for folder in file.resolve().parents:
            if folder not in self.folders:
                self.read_folder(folder)
        if file.resolve() in self.listed:
            return self.listed[file.resolve()]
        return smt_status(file.read_bytes()) if file.suffix == ".smt2" else ""


def find_problems(inputs: list[Path], suffixes: set[str], out: Path) -> list[Problem]:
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
    labels = Labels()
    return [Problem(file, file, labels.of(file)) for file in files.values()]
