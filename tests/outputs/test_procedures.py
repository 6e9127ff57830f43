"""Procedures and records on the page, in LaTeX and in Graphviz."""
from pathlib import Path

from conftest import Page, Prover
from selenium.webdriver.common.keys import Keys

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial"
RIGHT = TUTORIAL / "free-tree.wl"
WRONG = TUTORIAL / "free-tree-bug.wl"


def test_a_run_shows_the_stack_and_the_variables_in_view(page: Page) -> None:
    page.open(WRONG)
    assert page.texts("#picture .cell .title") == ["root: a1 Tree", "a2 Tree"]
    assert page.all(".stack") == []
    page.button("Step")
    assert page.texts("#picture .cell .title") == ["t: a1 Tree", "a2 Tree"]
    page.button("End")
    assert page.texts(".stack li") == ["dispose(t = a2), called at line 5",
                                       "dispose(t = a1), called at line 9", "the main program"]
    assert page.texts("#picture .fault") == ["t: a2 (freed)"]


def test_an_endless_recursion_goes_on(page: Page, prover: Prover) -> None:
    page.open("-T", prover.program("proc spin(n) { spin(n) }\nprecondition: emp;\nspin(1)"))
    page.press(Keys.END)
    before = len(page.all(".stack li"))
    page.press(*[Keys.RIGHT] * 3)
    assert len(page.all(".stack li")) == before + 3


def test_a_back_link_names_the_recursion(page: Page) -> None:
    page.open("-T", RIGHT)
    assert page.texts(".outline.header") == ["proc dispose(t)"]
    assert "Procedure dispose at line 3" in page.text("#loops")
    page.button("Proof")
    reasons = []
    for _ in range(4):
        page.press("b")
        reasons += page.texts(".cycle.reason")
    assert any(reason.startswith("This cycle is the recursion of dispose, which ends") for reason in reasons)


def test_latex_and_graphviz_show_records_and_calls(prover: Prover) -> None:
    proof = "".join(prover.pdf_text("-T", RIGHT).split())
    assert "Tree{" in proof and "(Call:dispose)" in proof and "Therecursionofdisposeends" in proof
    assert "postcondition:" in prover.pdf_text("-T", "--outline", RIGHT)
    assert "Call: dispose" in prover.tool("dot", "-Tsvg", stdin=prover.run("--dot", RIGHT))
    run = prover.tool("dot", "-Tsvg", stdin=prover.run("--dot", WRONG))
    assert "a1:Tree" in run and "Call stack" in run
