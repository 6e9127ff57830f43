"""Hands jobs to GNU parallel, which spreads them over the local cores or over a list of hosts."""
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from runner import job


@dataclass(frozen=True)
class Machines:
    jobs: int | None  # At a time on each host; None for one per core.
    hosts: Path | None


def parallel_command(machines: Machines) -> list[str]:
    command = ["parallel", "--plain", "--will-cite"]
    if machines.jobs is not None:
        command += ["--jobs", str(machines.jobs)]
    if machines.hosts is not None:
        command += ["--sshloginfile", str(machines.hosts.absolute()), "--env", "PATH", "--workdir", "."]
    return command


def dispatch(jobs: list[job.Job], machines: Machines, take: Callable[[job.Measurement], None]) -> None:
    """Calls `take` as each job ends. A signal stops the rest, and raises KeyboardInterrupt after that."""
    worker = shlex.join([sys.executable, "-I", "-S", str(Path(job.__file__).absolute())])
    with tempfile.TemporaryFile("w+") as queue:
        # JSON keeps each job on one ASCII line, which parallel quotes as one argument.
        queue.writelines(json.dumps(each) + "\n" for each in jobs)
        queue.seek(0)
        with subprocess.Popen([*parallel_command(machines), worker], stdin=queue, stdout=subprocess.PIPE,
                              text=True, start_new_session=True,
                              env=os.environ | {"PARALLEL_SHELL": "/bin/sh"}) as parallel:
            interrupted = False

            def stop(*_: object) -> None:
                nonlocal interrupted
                interrupted = True
                parallel.terminate()

            previous = {number: signal.signal(number, stop)
                        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
                        if signal.getsignal(number) != signal.SIG_IGN}
            try:
                for line in parallel.stdout or ():
                    # A login script on another host may print lines of its own.
                    if line.startswith('["'):
                        take(job.Measurement(*json.loads(line)))
            finally:
                parallel.terminate()
                for number, handler in previous.items():
                    signal.signal(number, handler)
    if interrupted:
        raise KeyboardInterrupt
