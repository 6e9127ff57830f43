"""The benchmark runner with a list of hosts: one sshd of the test's own, on the loopback address."""
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_text()


@pytest.fixture
def hosts(bench):
    folder = bench.folder
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    bench.write("known_hosts", f"[127.0.0.1]:{port} {make_key(folder / 'host_key')}")
    make_key(folder / "user_key")
    (folder / "home").mkdir()
    bench.write("sshd_config", f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {folder}/host_key
        AuthorizedKeysFile {folder}/user_key.pub
        AuthenticationMethods publickey
        StrictModes no
        PidFile none
        SetEnv HOME={folder}/home
    """)
    bench.write("ssh_config", f"""
        Host node
        HostName 127.0.0.1
        Port {port}
        IdentityFile {folder}/user_key
        IdentitiesOnly yes
        IdentityAgent none
        UserKnownHostsFile {folder}/known_hosts
        BatchMode yes
    """)
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # As root, sshd confines its children there.
    log = bench.write("sshd.log", "")
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", log]) as server:
        try:
            bench.wait_until(lambda: "listening" in log.read_text() or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            yield bench.write("hosts", f"2/ssh -F {folder}/ssh_config node\n")
        finally:
            server.terminate()


def test_runs_go_to_the_hosts(bench, hosts):
    names = ["in/plain.sh", "in/a b'\"$(touch made){}.sh"]
    for name in names:
        bench.write(name, 'if [ "$SSH_CONNECTION" ] && [ -e bench.toml ]; then echo yes; else echo no; fi')
    bench.run("-c", "reader", "--hosts", hosts, "in")
    assert {row["origin"]: row["verdict"] for row in bench.rows()} == dict.fromkeys(names, "yes")
    assert (bench.folder / "sshd.log").read_text().count("Accepted publickey") >= 4
    assert not (bench.folder / "made").exists()


def test_an_interrupt_reaches_the_hosts(bench, hosts):
    bench.write("slow.sh", "sleep 300 & echo $! > pid; mv pid child; wait")
    process = bench.start("-c", "shell.plain", "-t", "300", "--hosts", hosts, "slow.sh")
    bench.wait_until((bench.folder / "child").exists)
    process.send_signal(signal.SIGINT)
    process.communicate()
    bench.wait_for_death("child")
    assert bench.rows() == []


def test_a_host_that_refuses_us_loses_no_run(bench, hosts):
    bench.write("a.sh", "echo yes")
    key = (bench.folder / "user_key.pub").read_text()
    bench.write("user_key.pub", "")
    assert "1 runs gave no result" in bench.run("-c", "shell.plain", "--hosts", hosts, "a.sh", status=2)
    bench.write("user_key.pub", key)
    bench.run("-c", "shell.plain", "--hosts", hosts, "a.sh")
    assert bench.column("verdict") == {"a.sh": "yes"}
