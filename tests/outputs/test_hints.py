"""An invariant that --explain prints can be pasted back as a hint, and is accepted."""
import json
import re
from pathlib import Path
from typing import Any

import pytest
from conftest import Prover
from corpus import read_corpus

FOLDER = Path(__file__).parents[2] / "benchmarks/whl"
PROGRAMS = [entry.path for entries in read_corpus(FOLDER).values() for entry in entries
            if entry.label == "terminates" and entry.columns["undecided"] == "-"
            and not re.search(r"\binvariant\b", re.sub(r"//.*", "", entry.path.read_text()))]


def with_hints(program: str, printed: str, loops: list[dict[str, Any]]) -> str:
    """Pastes from the text, as a user would. The report only says where each loop's condition ends."""
    explanation, _, definitions = printed.partition("Derived predicates:\n")
    hints = re.findall(r"^  (invariant .*(?:\n +\\/ .*)*)", explanation, re.MULTILINE)
    reached = [loop["location"] for loop in loops if loop["invariant"]]
    lines = program.split("\n")
    for location, hint in reversed(list(zip(reached, hints, strict=True))):
        row, column = location["end_line"] - 1, location["end_column"] - 1
        lines[row] = f"{lines[row][:column]} {hint}{lines[row][column:]}"
    return definitions + "\n".join(lines)


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: str(path.relative_to(FOLDER)))
def test_the_invariants_are_accepted_as_hints(prover: Prover, path: Path) -> None:
    report = json.loads(prover.run("-T", "-t", "3", "--json", "--explain", path, statuses=(0, 1, 2)))
    if report["exit"] != 0:
        pytest.skip("it is not proved in time, so there is nothing to paste")
    for result in report["results"]:
        options = ["-T", "--spec", result["spec"]] if result["spec"] else ["-T"]
        printed = prover.run(*options, "--explain", path).decode()
        hinted = with_hints(path.read_text(), printed, result["explanation"]["loops"])
        output = prover.run(*options, "-t", "10", prover.program(hinted), statuses=(0, 1, 2)).decode()
        assert output.startswith("Proved: "), hinted + output
