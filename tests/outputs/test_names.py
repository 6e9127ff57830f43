"""What the user wrote stays text in every format."""
import json
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from conftest import Page, Prover

FILE = "<script>a\"b' \\input{x} _%&#$^~ [x](y) é.wl"
COMMENT = "</script><img src=x onerror=alert(1)> <!--report--> \"' \\input{x} \\end{document} _%& ^^5c"
NAME = "</script><b>'s \\input{x} \\N _ 100% & {0} [x](y) é"
PROGRAMS = {"proved": "skip", "unsafe": "free(a_b); free(/* </script> \\input{x} _%& \" */ a_b)"}


@pytest.fixture(params=PROGRAMS)
def program(request: pytest.FixtureRequest, prover: Prover) -> str:
    text = f'fields: n_f;\n// {COMMENT}\nspec "{NAME}" {{ precondition: a_b->nil; }}\n'
    text += f"{PROGRAMS[request.param]}\n"
    return prover.program(text.encode() + "// 漢字 😀 \x1b\x00".encode() + b"\xff\xc3\n", FILE)


def test_json(prover: Prover, program: str) -> None:
    (result,) = json.loads(prover.run("--json", "-p", program))["results"]
    assert (result["file"], result["spec"]) == (FILE, NAME)


def test_sarif(prover: Prover, program: str) -> None:
    prover.run("--sarif", "log.sarif", program)
    (result,) = json.loads((prover.folder / "log.sarif").read_text())["runs"][0]["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert unquote(uri) == FILE and not set(uri) & set(' "<>\\#{}[]')
    assert result["properties"]["spec"] == NAME
    assert "{{0}} \\[x\\](y)" in result["message"]["text"]


def test_dot(prover: Prover, program: str) -> None:
    picture = prover.tool("dot", "-Tsvg", stdin=prover.run("-p", "--dot", program))
    assert NAME in "".join(ElementTree.fromstring(picture).itertext())


def test_latex(prover: Prover, program: str) -> None:
    text = prover.pdf_text(program)
    for words in (COMMENT, NAME, FILE, "[U+6F22][U+5B57] [U+1F600]"):
        assert words.replace(" ", "") in text.replace(" ", "")


def test_slides(prover: Prover, program: str) -> None:
    assert NAME.replace(" ", "") in "".join(prover.pdf_text("--outline", program).split())


def test_html(page: Page, program: str) -> None:
    page.open(program)
    assert page.driver.title == page.text("#file") == FILE
    assert page.texts(".line")[1] == f"// {COMMENT}"
    assert NAME in page.text("#verdict")
    assert page.all("img, b") == []
