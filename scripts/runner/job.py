"""One run of one tool within its limits. GNU parallel starts this file, here or on another host.

It reads a Job as JSON from its argument, and prints a Measurement as one line of JSON.
"""
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

WATCH_SECONDS = 0.05
SEARCHED_BYTES = 16 << 20
MIB = 1 << 20

# The verdicts that the runner gives by itself.
TIMEOUT, MEMOUT, CRASH, UNAVAILABLE = "timeout", "memout", "crash", "unavailable"


class Rule(NamedTuple):
    verdict: str
    status: list[int]  # Empty for any.
    output: str


class Job(NamedTuple):
    key: str
    command: list[str]
    seconds: float
    memory_mib: float
    rules: list[Rule]
    log: str
    output: str | None


class Measurement(NamedTuple):
    key: str
    verdict: str
    status: int
    seconds: float
    memory_mib: float
    host: str


def resident_mib(group: int) -> float:
    pages = 0
    for process in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # It ended meanwhile.
            if os.getpgid(int(process)) == group:
                pages += int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / MIB


def kill_group(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


class Watchdog(threading.Thread):
    """Kills a process group that passes a limit. An address-space limit would count memory never touched."""

    def __init__(self, job: Job, group: int) -> None:
        super().__init__(daemon=True)
        self.job, self.group = job, group
        self.deadline = time.perf_counter() + job.seconds
        self.finished = threading.Event()
        self.peak_mib = 0.0

    def run(self) -> None:
        while not self.finished.wait(min(WATCH_SECONDS, self.deadline - time.perf_counter())):
            self.peak_mib = max(self.peak_mib, resident_mib(self.group))
            if time.perf_counter() >= self.deadline or self.peak_mib > self.job.memory_mib:
                kill_group(self.group)
                return


def execute(job: Job) -> tuple[int, float, float]:
    """The exit status as a shell gives it, the seconds, and the peak memory in MiB."""
    with open(job.log, "wb") as log, tempfile.NamedTemporaryFile("r") as usage:
        # The kernel counts a parent's memory in its child's peak, so the parent is GNU time, which is small.
        command = ["time", "--quiet", "--format=%M", "--output", usage.name, "--", *job.command]
        start = time.perf_counter()
        tool = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                start_new_session=True)
        watchdog = Watchdog(job, tool.pid)
        try:
            watchdog.start()
            status = tool.wait()
            seconds = time.perf_counter() - start
        finally:
            watchdog.finished.set()
            kill_group(tool.pid)
        peak_mib = max(watchdog.peak_mib, int(usage.read() or 0) / 1024)
    return status if status >= 0 else 128 - status, seconds, peak_mib


def read_verdict(job: Job, status: int) -> str:
    with open(job.log, encoding="utf-8", errors="replace") as log:
        printed = log.read(SEARCHED_BYTES)
    for rule in job.rules:
        if (status in rule.status if rule.status else status < 128) and re.search(rule.output, printed, re.M):
            return rule.verdict
    return CRASH


def measure(job: Job) -> Measurement:
    host = os.uname().nodename
    for path in filter(None, (job.log, job.output)):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).unlink(missing_ok=True)
    if shutil.which(job.command[0]) is None:
        Path(job.log).write_bytes(os.fsencode(f"{job.command[0]}: command not found on {host}\n"))
        return Measurement(job.key, UNAVAILABLE, 127, 0, 0, host)
    status, seconds, peak_mib = execute(job)
    if peak_mib > job.memory_mib:
        verdict = MEMOUT
    else:
        verdict = TIMEOUT if seconds >= job.seconds else read_verdict(job, status)
    return Measurement(job.key, verdict, status, seconds, peak_mib, host)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))  # By way of execute's `finally`.
    job = Job(*json.loads(sys.argv[1]))
    print(json.dumps(measure(job._replace(rules=[Rule(*rule) for rule in job.rules]))))


if __name__ == "__main__":
    main()
