"""Whole programs against the compiler. Each folder's expected.tsv gives their verdicts and flags."""
import csv
import os
import random
from pathlib import Path

import pytest
from c_tools import ROOT, SANITIZE, Folder

CORPUS = Path(os.environ.get("WP_CORPUS", ROOT.parent / "shared/corpus/c")).absolute()
BENCHMARKS = ROOT / "benchmarks/c"
LIMIT = ("-t", os.environ.get("WP_CORPUS_SECONDS", "0.5"))
WRONG = {"terminates": ("unsafe", "diverges"), "diverges": ("proved", "unsafe"), "unsafe": ("proved",)}

# Gives the program fixed inputs, and sums up which way each of its tests goes. A sum does not depend on the
# order of operands, in which GCC and Clang differ.
WRAPPER = """\
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static unsigned path_, state_;
static int note_(int outcome, int line) { path_ += line * (outcome ? 1009 : 1); return outcome; }
static int input_(void) { state_ = (state_ * 75 + 74) %% 65537; return state_ %% 6; }
int __VERIFIER_nondet_int(void) { return input_(); }
static void finish_(void) { FINISH; exit(0); }
#define rand() input_()
#define fourth_(a, b, c, d, ...) d
#define one_(a) (*(a) = input_(), 1)
#define two_(a, b) (one_(a), one_(b), 2)
#define three_(a, b, c) (two_(a, b), one_(c), 3)
#define scanf(format, ...) fourth_(__VA_ARGS__, three_, two_, one_, )(__VA_ARGS__)
#define exit(status) finish_()
#define if(...) if (note_(!!(__VA_ARGS__), __LINE__))
#define while(...) while (note_(!!(__VA_ARGS__), __LINE__))
#define main(...) main_(int argc, char **argv)
#include "%s"
#undef main
#undef if
int main(void) { state_ = SEED; main_(1, NULL); END; }
"""


def programs(*verdicts: str) -> pytest.MarkDecorator:
    found = []
    if not CORPUS.is_dir():
        absent = pytest.mark.skip(reason=f"no corpus at {CORPUS}; set WP_CORPUS")
        found.append(pytest.param(None, marks=absent))
    for manifest in (CORPUS / "expected.tsv", BENCHMARKS / "expected.tsv"):
        lines = manifest.read_text().splitlines() if manifest.exists() else []
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["expected"] in verdicts:
                found.append(pytest.param(row | {"path": str(manifest.parent / row["file"])}, id=row["file"]))
    return pytest.mark.parametrize("row", found)


def flags_of(row: dict[str, str]) -> list[str]:
    return (row.get("flags") or "").split()


@programs("terminates", "diverges", "unsafe")
def test_the_harness_and_the_translation_bear_out_the_verdict(folder: Folder, row: dict[str, str]) -> None:
    termination = [] if row["expected"] == "unsafe" else ["-T"]
    must_decide = row["expected"] == "unsafe" or Path(row["path"]).is_relative_to(BENCHMARKS)
    limit = ("-t", "600") if must_decide else LIMIT
    answer = folder.prove(*limit, *termination, *flags_of(row), "--harness", "harness.c", row["path"])
    assert answer.verdict != "unknown" or not must_decide, str(answer)
    assert answer.verdict not in (*WRONG[row["expected"]], "error", "crashed"), str(answer)
    if answer.verdict == "unsafe":
        folder.check_harness(answer)

    emitted = folder.prove(*termination, *flags_of(row), "--emit-wl", row["path"])
    assert emitted.status == 0, str(emitted)
    if answer.verdict == "unknown":
        assert folder.prove("--core", folder.write(emitted.out, "emitted.wl")).status == 0
    else:
        again = folder.prove("-t", "600", *termination, folder.write(emitted.out, "emitted.wl"))
        assert again.verdict == answer.verdict, str(again)


@programs("terminates")
def test_a_safe_program_runs_cleanly_and_takes_the_same_path(folder: Folder, row: dict[str, str]) -> None:
    wrapper = WRAPPER % row["path"]
    report = 'fprintf(stderr, "\\n%u", path_)'
    text = wrapper.replace("FINISH", report).replace("END", report).replace("SEED", 'atoi(getenv("SEED"))')
    built = folder.run("gcc", "-w", *SANITIZE, folder.write(text), "-o", "compiled")
    if "undefined reference" in built.err:
        pytest.skip("the program calls a function that has no body")
    assert built.status == 0, str(built)
    options = f"detect_stack_use_after_return=1:detect_leaks={int('--leaks' in flags_of(row))}"
    paths = {}
    for seed in random.Random(row["file"]).sample(range(65536), 3):
        ran = folder.run("./compiled", SEED=str(seed), ASAN_OPTIONS=options)
        assert ran.status == 0, f"seed {seed}: {ran}"
        paths[int(ran.err.split()[-1])] = seed

    path = max(paths)
    check = f"if (path_ == {path}u) assert(0)"
    text = wrapper.replace("FINISH", check).replace("END", "finish_()").replace("SEED", str(paths[path]))
    answer = folder.prove(folder.write(text))
    assert "assert" in answer.fault and "input.c:9:" in answer.fault, str(answer)


@programs("error")
def test_a_refusal_names_its_line(folder: Folder, row: dict[str, str]) -> None:
    answer = folder.prove(*flags_of(row), row["path"])
    assert answer.status == 3 and f"{row['file']}:{row.get('line') or ''}" in answer.err, str(answer)
