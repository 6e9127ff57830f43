"""A folder in which to run scripts/bench.py on stand-in tools: each problem is a shell script."""
import csv
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONFIGURATIONS = """
seconds = 120
verdicts = [{ verdict = "yes", status = [0], output = "^yes$" }, { verdict = "no", output = "^no$" }]
contradicts = { yes = ["no"], no = ["yes"] }

[shell]
takes = ".sh"
[shell.plain]
command = ["sh", "{input}"]
[shell.contrary]
command = ["sh", "{input}", "contrary"]

[copy]
takes = ".sh"
makes = ".copy"
command = ["cp", "{input}", "{output}"]
verdicts = [{ verdict = "written", status = [0] }]
contradicts = {}

[reader]
takes = ".copy"
from = "copy"
command = ["sh", "{input}"]
"""


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.write("bench.toml", CONFIGURATIONS)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start(self, *arguments):
        command = [sys.executable, ROOT / "scripts/bench.py", "-f", "bench.toml", "-o", "out", *arguments]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                text=True)

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        output = process.communicate()[0]
        assert process.returncode == status, output
        return output

    def rows(self):
        with open(self.folder / "out/results.csv", newline="", errors="surrogateescape") as file:
            return list(csv.DictReader(file))

    def column(self, name):
        return {row["file"]: row[name] for row in self.rows()}

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def wait_for_death(self, pid_file):
        stat = Path(f"/proc/{int((self.folder / pid_file).read_text())}/stat")

        def is_dead():
            try:
                return stat.read_text().rpartition(") ")[2].startswith("Z")
            except OSError:
                return True

        self.wait_until(is_dead)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
