"""Syntax highlighting, in Vim, in the engine of VS Code and in pdflatex."""
import itertools
import json
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EDITORS = ROOT / "editors"

Marks = list[tuple[str, str]]  # Each stretch of highlighted text, with its kind.

PROGRAM = r"""// while in a comment
odd { x->k' * odd(k') => odd(x) }; /* od
fi */ spec "say \"if\" // twice" termination { precondition: odd^1(done) \/ emp; }
while door != nil do y2 := ?? + 10; free(stop') od
proc total(format) returns (top) { for i := abs(top) downto int2 do od }
"""
MARKS = [
    ("comment", "// while in a comment"), ("predicate", "odd"), ("operator", "->"), ("operator", "*"),
    ("predicate", "odd"), ("operator", "=>"), ("predicate", "odd"), ("comment", "/* od"),
    ("comment", "fi */"), ("specification", "spec"), ("string", r'"say \"if\" // twice"'),
    ("specification", "termination"), ("specification", "precondition"), ("predicate", "odd"),
    ("number", "1"), ("operator", r"\/"), ("constant", "emp"), ("command", "while"), ("operator", "!="),
    ("constant", "nil"), ("command", "do"), ("operator", ":="), ("hole", "??"), ("operator", "+"),
    ("number", "10"), ("command", "free"), ("command", "od"), ("specification", "proc"),
    ("predicate", "total"), ("specification", "returns"), ("command", "for"), ("operator", ":="),
    ("predicate", "abs"), ("command", "downto"), ("command", "do"), ("command", "od")]
KEYWORD_KINDS = ("command", "specification", "constant")


def run(*command: str | Path, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          env=os.environ | {"TEXINPUTS": f"{EDITORS / 'latex'}:"})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def stretches(file: Path, names: list[list[str]], kinds: dict[str, str]) -> Marks:
    """From an editor's name for each character of each line. `kinds` has the beginnings of such names."""
    marks = []
    for line, named in zip(file.read_text().splitlines(), names):
        for name, group in itertools.groupby(zip(named, line), key=lambda pair: pair[0]):
            text = "".join(character for _, character in group)
            marks += [(kind, text) for start, kind in kinds.items() if name.startswith(start)]
    return marks


def in_vim(file: Path) -> Marks:
    group = "synIDattr(synIDtrans(synID(l + 1, c + 1, 1)), 'name')"
    names = f"map(getline(1, '$'), {{l, text -> map(range(len(text)), {{c -> {group}}})}})"
    # Vim would follow these links on to groups that several of ours share.
    apart = " | ".join(f"hi {name} term=bold" for name in ("Operator", "Number", "Function", "String"))
    run("vim", "-Nes", "-u", "NONE", "-i", "NONE", "--cmd", f"let &rtp = '{EDITORS}/vim,' . &rtp",
        "--cmd", "filetype plugin on | syntax on", "-c", apart,
        "-c", f"call writefile([json_encode({names})], 'names.json')", "-c", "quit", file, folder=file.parent)
    return stretches(file, json.loads((file.parent / "names.json").read_text()), {
        "Comment": "comment", "String": "string", "Todo": "hole", "Statement": "command", "Number": "number",
        "PreProc": "specification", "Constant": "constant", "Function": "predicate", "Operator": "operator"})


def in_vs_code(file: Path) -> Marks:
    return stretches(file, json.loads(run("node", "scopes.cjs", EDITORS / "vscode", file, folder=HERE)), {
        "comment.": "comment", "string.": "string", "keyword.other.hole": "hole",
        "keyword.control": "command", "constant.numeric": "number", "constant.language": "constant",
        "keyword.other.specification": "specification", "entity.name.function": "predicate",
        "keyword.operator": "operator"})


def in_listings(file: Path) -> Marks:
    """Only the keywords. Each style writes its word to the log."""
    styles = "".join(rf"\newcommand\mark{kind}[1]{{\message{{^^JMARK {kind} \the\lst@token^^J}}#1}}"
                     rf"\lstset{{keywordstyle=[{number}]\mark{kind}}}"
                     for number, kind in enumerate(KEYWORD_KINDS, 1))
    (file.parent / "a.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{whileprove}}\makeatletter{styles}\makeatother"
        rf"\begin{{document}}\lstinputlisting[language=whileprove,columns=fullflexible]{{{file.name}}}"
        r"\end{document}")
    log = run("pdflatex", "-halt-on-error", "a.tex", folder=file.parent)
    return re.findall(r"^MARK (\w+) (\w+)", log, re.M)


def written(folder: Path, text: str, name: str = "a.wl") -> Path:
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("name", ["a.wl", "a.wl2", "a.defs"])
@pytest.mark.parametrize("editor", [in_vim, in_vs_code])
def test_each_kind_of_token(tmp_path: Path, editor: Callable[[Path], Marks], name: str) -> None:
    assert editor(written(tmp_path, PROGRAM, name)) == MARKS


def test_listings_finds_keywords_only_outside_comments_and_strings(tmp_path: Path) -> None:
    assert in_listings(written(tmp_path, PROGRAM)) == [mark for mark in MARKS if mark[0] in KEYWORD_KINDS]


@pytest.mark.parametrize("editor", [in_vim, in_vs_code])
def test_a_name_may_be_spelt_like_a_keyword(tmp_path: Path, editor: Callable[[Path], Marks]) -> None:
    assert editor(written(tmp_path, "assert := x.free\n")) == [("operator", ":=")]


def test_all_three_know_every_word_of_the_grammar(tmp_path: Path) -> None:
    grammar = re.sub(r"(?s)\(\*.*?\*\)", "", (ROOT / "grammar/while.ebnf").read_text())
    words = sorted(set(re.findall(r'"([a-z]+)"', grammar)))
    file = written(tmp_path, "".join(f"{word}\n" for word in words))
    marks = in_listings(file)
    assert "while" in words and [word for _, word in marks] == words
    assert in_vim(file) == in_vs_code(file) == marks


def test_vim_leaves_the_wolfram_language_alone(tmp_path: Path) -> None:
    assert ("command", "od") not in in_vim(written(tmp_path, "(* ::Package:: *)\nod\n"))
