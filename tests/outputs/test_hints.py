"""The invariants and summaries that --explain prints can be pasted back, and are accepted."""
import json
import re
from pathlib import Path
from typing import Any

import pytest
from conftest import Prover
from corpus import read_corpus

FOLDER = Path(__file__).parents[2] / "benchmarks/whl"
PROCEDURE = re.compile(r"\bproc\s+\w+\s*\(")
TEXTS = {entry.path: re.sub(r"//.*", "", entry.path.read_text())
         for entries in read_corpus(FOLDER).values() for entry in entries
         if entry.label == "terminates" and entry.columns["undecided"] == "-"}
PROGRAMS = [path for path, text in TEXTS.items()
            if not re.search(r"\binvariant\b", text) and not PROCEDURE.search(text)]
WITHOUT_CONTRACTS = [FOLDER.parents[1] / "docs/tutorial/free-tree.wl"] + [
    path for path, text in TEXTS.items() if PROCEDURE.search(text) and text.count("precondition") == 1]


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
        output = prover.run(*options, "-t", "120", prover.program(hinted), statuses=(0, 1, 2)).decode()
        assert output.startswith("Proved: "), hinted + output


@pytest.mark.parametrize("path", WITHOUT_CONTRACTS, ids=lambda path: path.name)
def test_the_summaries_are_proved_as_contracts(prover: Prover, path: Path) -> None:
    report = json.loads(prover.run("-T", "-t", "3", "--json", "--explain", path, statuses=(0, 1, 2)))
    if report["exit"] != 0:
        pytest.skip("it is not proved in time, so there is nothing to paste")
    explanation = report["results"][-1]["explanation"]
    lines = path.read_text().split("\n")
    for procedure in reversed(explanation["procedures"]):
        row, column = procedure["location"]["end_line"] - 1, procedure["location"]["end_column"] - 1
        lines[row] = f"{lines[row][:column]}\n{procedure['text']}\n{lines[row][column:]}"
    pasted = "".join(f"{definition};\n" for definition in explanation["definitions"]) + "\n".join(lines)
    report = json.loads(prover.run("-T", "--json", prover.program(pasted), statuses=(0, 1, 2)))
    assert report["exit"] == 0, pasted
