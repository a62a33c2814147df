"""Runs the shell examples of the README and the pages on commands, protocols and the server."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from protocol_support import PATIENCE

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


@pytest.mark.parametrize(
    ("name", "count"), [("../README", 3), ("commands", 4), ("protocols", 1), ("server", 2)]
)
def test_examples(outflank_bin, serve, tmp_path, name, count):
    commands = "".join(re.findall(r"```sh\n(.*?)```", page(name), re.DOTALL)).splitlines()
    assert len(commands) == count
    (tmp_path / "outflank").symlink_to(outflank_bin)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "no_proxy": "*"}
    address = serve().address
    for command in commands:
        local = command.replace("127.0.0.1:5000", address)
        printed = subprocess.check_output(
            local, shell=True, env=environment, text=True, timeout=PATIENCE
        )
        assert re.search(r'"move":"\w\d"|\n\w\d +[-+]\d|1 of 1 solved|^3005288$', printed), command


def test_the_example_config(run, tmp_path):
    config = json.loads(re.search(r'\{"level".*', page("commands"))[0])
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert run("--config", "config.json", stdin="name\n").stdout == "= Outflank\n\n"


def test_the_systemd_units_command_starts_a_guarded_server(serve, tmp_path):
    unit = (ROOT / "tools" / "serve" / "outflank.service").read_text()
    command = re.search(r"ExecStart=outflank serve (.*)", unit)[1]
    options = shlex.split(re.sub(r"/etc/outflank|\$\{CREDENTIALS_DIRECTORY}", ".", command))
    (tmp_path / "server.json").write_text(re.search(r"'(.*)' > .*server.json", page("server"))[1])
    (tmp_path / "token").write_text("secret\n")
    server = serve(*options, cwd=tmp_path)
    assert server.address.startswith("127.0.0.1:")  # The fixture's flag overrides the config.
    assert server.http("GET", "/metrics").status == 401
    assert server.http("GET", "/metrics", Authorization="Bearer secret").status == 200
