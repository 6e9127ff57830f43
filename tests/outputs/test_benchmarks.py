"""Every format, on the programs of benchmarks/whl/."""
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import pytest
from conftest import Prover
from corpus import Entry, read_corpus
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "benchmarks/whl"
SCHEMA = Draft202012Validator(json.loads((ROOT / "docs/report.schema.json").read_text()))
ENTRIES = [entry for entries in read_corpus(FOLDER).values() for entry in entries]
STATUSES = {"proved": 0, "unsafe": 1, "diverges": 1, "unknown": 1, "timeout": 2, "memory": 2}
# Laying out a larger graph takes Graphviz many seconds, so it only reads those and sets their labels.
MOST_LINES_LAID_OUT = 200


def check_sarif(log: dict[str, Any], report: dict[str, Any]) -> None:
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    results = [result for result in run["results"] if result["ruleId"] not in ("vacuous", "suspicious-name")]
    assert [result["ruleId"] for result in results] == [result["verdict"] for result in report["results"]]
    for result, reported in zip(results, report["results"]):
        region = result["locations"][0]["physicalLocation"]["region"]
        if reported["finding"]:
            assert region["startLine"] == reported["finding"]["location"]["line"]
        if "witness" in reported:
            flow = result["codeFlows"][0]["threadFlows"][0]["locations"]
            assert flow[-1]["executionOrder"] == reported["witness"]["steps"][-1]["number"]


def check_text(text: str, result: dict[str, Any]) -> None:
    procedure, _, spec = result["spec"].partition("/") if "procedure" in result else ("", "", result["spec"])
    name = (f"{procedure}: " if procedure else "") + (f'"{spec}": ' if spec else "")
    if "lemma" in result:
        name = f"lemma {result['lemma']}: "
    verdict = "Proved" if result["verdict"] == "proved" else "NOT proved"
    finding = result["finding"]
    second = f"{result['verdict'].capitalize()}: {finding['message']}\n" if finding else ""
    assert f"{verdict}: {name}{result['sequent']}\n{second}" in text


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: str(entry.path.relative_to(FOLDER)))
def test_every_format_is_valid_and_agrees_with_the_text(prover: Prover, entry: Entry) -> None:
    common = ["-T", "-t", "3", entry.path]
    report = json.loads(prover.run(*common, "--json", "-p", "-s", "--explain", "--outline",
                                   "--sarif", "log.sarif", "--html", "page.html", "-l", "slides.tex",
                                   statuses=(0, 1, 2, 3)))
    if report["exit"] == 2:  # A run that a limit cuts short need not write its files.
        SCHEMA.validate(report)
        graph = prover.run("-T", "-t", "0.1", "-p", "--dot", entry.path, statuses=(0, 1, 2))
        assert "<svg" in prover.tool("dot", "-Tsvg", stdin=graph)
        return

    log = json.loads((prover.folder / "log.sarif").read_text())
    if entry.label == "error":
        SCHEMA.validate(report)
        assert (report["exit"], report["error"]["kind"]) == (3, "input")
        assert log["runs"][0]["results"][0]["ruleId"] == "input-error"
        return

    assert not re.search(r"\b_t\d", json.dumps(report))
    assert all(("outline" in result) == result["safety_proved"] for result in report["results"])
    for proof in (result["proof"] for result in report["results"] if "proof" in result):
        reached = proof["roots"] + [premise for node in proof["nodes"] for premise in node["premises"]]
        assert sorted(reached) == list(range(len(proof["nodes"])))
        del proof["nodes"][20:]  # The validator is slow.
    SCHEMA.validate(report)
    assert report["exit"] == max(STATUSES[result["verdict"]] for result in report["results"])
    check_sarif(log, report)

    graph = prover.run("-T", "-p", "--dot", entry.path)
    layout = ["-Kdot"] if graph.count(b"\n") <= MOST_LINES_LAID_OUT else ["-Kosage", "-Gsplines=none"]
    assert "<svg" in prover.tool("dot", "-Tsvg", *layout, stdin=graph)
    text = "".join(re.findall(r"^// (.*\n)", graph.decode(), re.MULTILINE))
    for result in report["results"]:
        check_text(text, result)


@pytest.mark.parametrize("name", [
    "01-ls.wl", "02-tree-search.wl", "04-append.wl", "05-lasso-reversal.wl", "dll/reverse.wl",
    "nested/lists-flatten.wl", "sort/bubble-shrinking-bound.wl", "post/reverse.wl", "int/length.wl",
    "int/gcd-by-subtraction.wl", "pitfalls/vacuous.wl", "unsafe/dll-remove-forgot-prev.wl",
    "diverge/ring-step-by-two.wl",
])
def test_pdflatex_sets_every_inference_and_every_step(prover: Prover, name: str) -> None:
    text = "".join(prover.pdf_text("-T", FOLDER / name).split())
    expected: Counter[str] = Counter()
    for result in json.loads(prover.run("-T", "-p", "--json", FOLDER / name))["results"]:
        if "witness" in result:
            expected.update(step["command"] for step in result["witness"]["steps"][:12])
        else:
            expected.update(f"({node['rule']})" for node in result["proof"]["nodes"])
        expected.update(warning["message"] for warning in result["warnings"])
    assert expected
    for words, count in expected.items():
        assert text.count("".join(words.split())) >= count, words


def test_latex_fits_wide_and_long_proofs_to_the_page(prover: Prover) -> None:
    disjuncts = " \\/ ".join(f"x->y{i} * y{i}->nil" for i in range(60))
    program = f"fields: next;\nprecondition: {disjuncts};\n" + "z := x.next;\n" * 60
    text = prover.pdf_text(prover.program(program))
    assert "where H0 is" in text and "see node" in text
