"""The benchmark runner, from its command line."""
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_wrong_disputed_and_crashed_runs_are_flagged(bench):
    bench.write("in/right.sh", "echo yes")
    bench.write("in/deep/wrong.sh", "echo yes")
    bench.write("in/split.sh", 'if [ "$1" ]; then echo no; else echo yes; fi')
    bench.write("in/killed.sh", "echo no; kill -9 $$")
    bench.write("in/expected.tsv", "file\texpected\r\nright.sh\tyes\r\ndeep/wrong.sh\tno\r\n")
    output = bench.run("-c", "shell", "in", status=1)
    assert bench.column("judgement") == {"in/right.sh": "decided", "in/deep/wrong.sh": "wrong",
                                         "in/split.sh": "disputed", "in/killed.sh": "failed"}
    assert "WRONG: shell.plain on in/deep/wrong.sh: yes, labelled no" in output
    assert "\nshell.plain        4        1      2 " in output
    for plot in ("cactus-sh.png", "scatter-shell.plain-shell.contrary.png"):
        assert (bench.folder / "out" / plot).read_bytes().startswith(b"\x89PNG")


def test_an_overrun_kills_the_whole_process_group(bench):
    bench.write("slow.sh", "sleep 300 & echo $! > child; echo yes; wait")
    bench.run("-c", "shell.plain", "-t", "1", "slow.sh")
    assert bench.column("verdict") == {"slow.sh": "timeout"}
    bench.wait_for_death("child")


def test_the_memory_limit_counts_all_processes_together(bench):
    hog = f"{sys.executable} -c 'import time; held = b\"x\" * (60 << 20); time.sleep(300)'"
    bench.write("in/large.sh", f"{hog} & echo $! > child; {hog}")
    bench.write("in/small.sh", "echo yes")
    bench.run("-c", "shell.plain", "-m", "100", "in")
    assert bench.column("verdict") == {"in/large.sh": "memout", "in/small.sh": "yes"}
    assert 0 < float(bench.column("memory_mib")["in/small.sh"]) < 8
    bench.wait_for_death("child")


def test_file_names_stay_data(bench):
    names = ["a b.sh", "$(touch made).sh", "`touch made`;'\".sh", "{}{1}{output}{= 1 =}.sh", "a,b\nc.sh",
             "é\udcff.sh"]
    formulas = ["=1+1.sh", "-c.sh", "@x.sh"]
    for name in names + formulas:
        bench.write(name, "echo yes")
    bench.run("-c", "shell.plain", ".")
    assert bench.column("verdict") == dict.fromkeys(names + [f"./{name}" for name in formulas], "yes")
    assert not (bench.folder / "made").exists()
    assert "0 runs to do, 9 already done" in bench.run("-c", "shell.plain", ".")


def test_generated_files_are_consumed_beside_given_ones(bench):
    bench.write("in/source.sh", "echo yes")
    bench.write("in/given.copy", "echo no")
    bench.write("in/expected.tsv", "file\texpected\nsource.sh\tyes\n")
    bench.run("-c", "reader", "in")
    assert [(row["configuration"], row["origin"], row["label"], row["verdict"]) for row in bench.rows()] == [
        ("copy", "in/source.sh", "yes", "written"), ("reader", "in/given.copy", "", "no"),
        ("reader", "in/source.sh", "yes", "yes")]
    (bench.folder / bench.rows()[0]["output"]).unlink()
    output = bench.run("-c", "reader", "in")
    assert "copy: 1 runs to do" in output and "reader: 0 runs to do" in output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_resumes(bench, number):
    bench.write("in/1.sh", "echo 1 >> ran; echo yes")
    bench.write("in/2.sh", "[ -e child ] || { sleep 300 & echo $! > pid; mv pid child; wait; }; echo no")
    process = bench.start("-c", "shell.plain", "-j", "1", "in")
    bench.wait_until((bench.folder / "child").exists)
    assert "another run is writing" in bench.run("-c", "shell.plain", "in", status=2)
    process.send_signal(number)
    assert "the same command resumes" in process.communicate()[0]
    assert process.returncode == 130
    bench.wait_for_death("child")
    assert bench.column("verdict") == {"in/1.sh": "yes"}
    with open(bench.folder / "out/results.csv", "a") as file:
        file.write('1,shell.plain,"in/2')
    bench.run("-c", "shell.plain", "in")
    assert bench.column("verdict") == {"in/1.sh": "yes", "in/2.sh": "no"}
    assert (bench.folder / "ran").read_text() == "1\n"


def test_a_run_is_repeated_when_what_it_depends_on_changes(bench):
    tool = bench.write("tool", "#!/bin/sh\necho no")
    bench.write("bench.toml", 'verdicts = [{verdict = "yes", output = "yes"}, {verdict = "no"}]\n'
                              '[tool]\ntakes = ".x"\ncommand = ["{here}/tool", "{input}"]')
    bench.write("a.x", "")
    assert "its tool was not found" in bench.run("-c", "all", "a.x")
    tool.chmod(0o755)
    bench.run("-c", "all", "a.x")
    assert bench.column("verdict") == {"a.x": "no"}
    bench.write("tool", "#!/bin/sh\ncat $1")
    assert "1 runs to do" in bench.run("-c", "all", "a.x")
    bench.write("a.x", "yes")
    bench.run("-c", "all", "a.x")
    assert [row["verdict"] for row in bench.rows()] == ["yes"]
    assert "1 runs to do" in bench.run("-c", "all", "-t", "50", "a.x")


def test_results_of_version_1_open(bench):
    output = bench.run("--report", ROOT / "tests/scripts/samples/results-1.csv", "--plots", "svg", status=1)
    assert "WRONG: other.termination on whl/spin.wl: proved, labelled diverges" in output
    assert "prove.termination 2 2 0 0.003 0.004 0.006 12 1 diverges, 1 proved" in " ".join(output.split())
    assert "prove.termination (2 of 2)" in (bench.folder / "out/cactus-wl.svg").read_text()


def test_results_that_cannot_be_read_are_left_alone(bench):
    later = (ROOT / "tests/scripts/samples/results-1.csv").read_text().replace("\n1,", "\n2,")
    stored = bench.write("out/results.csv", later)
    bench.write("a.sh", "echo yes")
    assert "results.csv:2: the results are of version 2" in bench.run("-c", "shell", "a.sh", status=2)
    assert stored.read_text() == later


@pytest.mark.skipif(shutil.which("cvc5") is None, reason="cvc5 is not installed")
def test_our_configurations_on_the_real_tools(bench, monkeypatch):
    binaries = Path(os.environ.get("WP_BUILD_DIR", ROOT / "build")) / "bin"
    monkeypatch.setenv("PATH", f"{binaries}:{os.environ['PATH']}")
    bench.write("in/safe.wl", "fields: next; precondition: ls(x,nil); while x != nil do x := x.next od")
    bench.write("in/unsafe.wl", "fields: next; precondition: ls(x,nil); x := x.next")
    bench.write("in/second.wl", 'fields: next; spec "a" { precondition: x->x; } '
                                'spec "b" { precondition: emp; } free(x)')
    bench.write("in/own.smt2", "(set-logic QF_LIA)\n(set-info :status unsat)\n(assert false)\n(check-sat)\n")
    output = bench.run("-f", ROOT / "benchmarks/bench.toml", "-c", "prove", "-c", "solver", "-t", "120", "in")
    verdicts = {}
    for row in bench.rows():
        verdicts.setdefault(row["origin"], []).append(row["verdict"])
    assert verdicts == {"in/safe.wl": ["proved", "proved", "written", "unsat", "unsat"],
                        "in/unsafe.wl": ["unsafe", "unsafe", "written", "sat", "sat"],
                        "in/second.wl": ["unsafe", "unsafe", "written", "sat", "sat"],
                        "in/own.smt2": ["unsat", "unsat"]}
    assert bench.column("label")["in/own.smt2"] == "unsat"
    assert "4 models" in output
    assert (bench.folder / "out/model-sizes.png").exists()
