"""results.csv: one row per run. Rows are appended as runs end, so it is also what a later command resumes."""
import csv
import io
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from runner import BenchError

VERSION = 1


@dataclass
class Result:
    configuration: str
    file: str
    origin: str
    label: str
    verdict: str
    judgement: str
    status: int
    seconds: float
    memory_mib: float
    limit_seconds: float
    limit_mib: float
    host: str
    log: str
    output: str
    key: str  # A digest of all that the run depends on.


COLUMNS = ["version", *(field.name for field in fields(Result))]


def path_cell(path: Path | None) -> str:
    """A path that no spreadsheet takes for a formula, and that still names the same file."""
    text = "" if path is None else str(path)
    return f"./{text}" if text[:1] in ("=", "+", "-", "@") or text[:1].isspace() else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="surrogateescape")


def write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(content)
    partial.replace(path)


def write_results(path: Path, results: Iterable[Result]) -> None:
    write_whole(path, csv_bytes([COLUMNS, *([VERSION, *astuple(result)] for result in results)]))


def append_result(path: Path, result: Result) -> None:
    with open(path, "ab") as file:
        file.write(csv_bytes([[VERSION, *astuple(result)]]))


def read_results(path: Path) -> list[Result]:
    """Of several rows for one configuration and file, the last counts."""
    text = path.read_bytes().decode("utf-8-sig", errors="surrogateescape")
    reader = csv.DictReader(io.StringIO(text, newline=""))
    rows = [(reader.line_num, row) for row in reader]
    for line, row in rows:
        if row.get("version", str(VERSION)) != str(VERSION):
            raise BenchError(f"{path}:{line}: the results are of version {row['version']}, "
                             f"and this release reads version {VERSION}")
    for column in COLUMNS:
        if column not in (reader.fieldnames or ()):
            raise BenchError(f"{path}:1: these are not benchmark results: the column '{column}' is missing")
    if rows and None in rows[-1][1].values():  # The machine stopped while this row was written.
        rows.pop()
    results = {}
    for line, row in rows:
        if None in row.values():
            raise BenchError(f"{path}:{line}: the row has too few cells")
        try:
            result = Result(*(field.type(row[field.name]) for field in fields(Result)))
        except ValueError as error:
            raise BenchError(f"{path}:{line}: {error}") from error
        results[result.configuration, result.file] = result
    return list(results.values())
