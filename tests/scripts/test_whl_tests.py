"""make whl-tests must fail on a wrong verdict, whatever the table lists as undecided."""
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/whl_tests.py"
PROVED, UNSAFE, UNKNOWN = "echo Proved:", "echo Unsafe:; exit 1", "echo Unknown:; exit 1"


@pytest.mark.parametrize("prover, undecided, complaint", [
    (PROVED, "-", None),
    (UNKNOWN, "termination", None),
    (UNKNOWN, "-", "expected proved, got unknown"),
    (UNSAFE, "-", "expected proved, got unsafe"),
    (UNSAFE, "termination", "expected proved, got unsafe"),
    (f'[ "$2" -ge 30 ] || exit 2; {UNSAFE}', "termination", "expected proved, got unsafe"),
    ("exit 4", "termination", "expected proved, got exit status 4"),
])
def test_answers_against_the_table(bench, prover, undecided, complaint):
    bench.write("prover", f"#!/bin/sh\n{prover}").chmod(0o755)
    bench.write("a.wl", "")
    bench.write("expected.tsv", f"file\texpected\tundecided\na.wl\tterminates\t{undecided}\n")
    done = subprocess.run([sys.executable, SCRIPT, bench.folder / "prover", bench.folder], text=True,
                          capture_output=True)
    assert done.returncode == (1 if complaint else 0)
    assert (complaint or "1 passed, 0 failed") in done.stdout
