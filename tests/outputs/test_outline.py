"""Outlines as slides, and text on a terminal."""
import fcntl
import json
import os
import pty
import struct
import subprocess
import termios
from pathlib import Path

import pytest
from conftest import WHILE_PROVE, Prover

ROOT = Path(__file__).parents[2]


def slides(prover: Prover, path: str | Path) -> list[str]:
    """The text of each, without spaces. All the commands are on them."""
    pages = ["".join(page.split()) for page in prover.pdf_text("-T", "--outline", path).split("\f")[:-1]]
    (result,) = json.loads(prover.run("-T", "--outline", "--json", path))["results"]
    for line in result["outline"]["lines"]:
        assert line["kind"] != "command" or "".join(line["text"].split()) in "".join(pages)
    return pages


@pytest.mark.parametrize("name", ["docs/tutorial/sort.wl", "benchmarks/whl/02-tree-search.wl",
                                  "benchmarks/whl/dll/reverse.wl"])
def test_a_short_program_fits_one_slide(prover: Prover, name: str) -> None:
    (page,) = slides(prover, ROOT / name)
    assert "invariant:" in page and "measure:" in page


def test_a_long_program_goes_on_over_several_slides(prover: Prover) -> None:
    program = "fields: next;\nprecondition: x->nil;\n" + "".join(f"y{i} := x.next;\n" for i in range(70))
    assert len(slides(prover, prover.program(program))) == 3


def test_a_fault_gets_a_slide_that_names_it(prover: Prover) -> None:
    assert "use after free" in prover.pdf_text("--outline", ROOT / "docs/tutorial/dispose-bug.wl")


def test_a_proof_wraps_to_the_width_of_the_terminal(prover: Prover) -> None:
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 60, 0, 0))
    walk = ROOT / "docs/tutorial/walk.wl"
    subprocess.run([WHILE_PROVE, "-p", walk], stdout=terminal, env={"NO_COLOR": "1"}, check=True)
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    piped = prover.run("-p", walk)
    assert max(map(len, shown.splitlines())) <= 60 < max(map(len, piped.splitlines()))
    assert shown[:-1].split() == piped.split()
