"""An invariant that --explain prints can be pasted back as a hint, and is accepted."""
import json
from pathlib import Path

import pytest
from corpus import read_corpus

FOLDER = Path(__file__).parents[2] / "benchmarks/whl"
PROGRAMS = [entry.path for entries in read_corpus(FOLDER).values() for entry in entries
            if entry.label == "terminates" and "invariant" not in entry.path.read_text()]


def with_hints(text, explanation):
    lines = text.split("\n")
    for loop in reversed(explanation["loops"]):
        row, column = loop["location"]["end_line"] - 1, loop["location"]["end_column"] - 1
        if loop["invariant"]:
            hint = " invariant " + " \\/ ".join(loop["invariant"])
            lines[row] = lines[row][:column] + hint + lines[row][column:]
    return "".join(f"{definition};\n" for definition in explanation["definitions"]) + "\n".join(lines)


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: str(path.relative_to(FOLDER)))
def test_the_invariants_are_accepted_as_hints(prover, path):
    results = json.loads(prover.run("-T", "-t", "1", "--json", "--explain", path, statuses=(0, 1, 2)))["results"]
    proved = [result for result in results if result["verdict"] == "proved"]
    if not proved:
        pytest.skip("it is not proved within a second")
    for result in proved:
        hinted = with_hints(path.read_text(), result["explanation"])
        only = ["--spec", result["spec"]] if result["spec"] else []
        output = prover.run("-T", *only, prover.program(hinted), statuses=(0, 1, 2)).decode()
        assert output.startswith("Proved: "), hinted + output
