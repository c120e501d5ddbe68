"""Running fitline as its users do."""

import contextlib
import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FITLINE = str(Path(sys.executable).with_name("fitline"))
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def code_blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, body=None, **headers):
    """The status and the body."""
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"} | headers
    try:
        with _DIRECT.open(urllib.request.Request(url, body, headers), timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read()


def tool_call(verb, **arguments):
    params = {"name": f"regression_{verb}", "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()


@contextlib.contextmanager
def serving(command, port, **environment):
    """Run a server until the block ends, and wait for its health route first."""
    with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with contextlib.suppress(OSError):
                    if process.poll() is not None or fetch(f"http://127.0.0.1:{port}/health")[0] == 200:
                        break
                time.sleep(0.05)
            yield process
        finally:
            process.terminate()


def http_server(port, *options, **environment):
    return serving([FITLINE, "mcp", "--http", "--port", str(port), *options], port, **environment)


class StdioServer:
    """A bare MCP client, so that a measurement is of the server alone."""

    def __init__(self, command=(FITLINE, "mcp"), **popen):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **popen
        )
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        self.send(json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello}).encode())
        self.process.stdin.write(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')

    def send(self, request):
        """The reply's line."""
        self.process.stdin.write(request + b"\n")
        self.process.stdin.flush()
        return next(line for line in self.process.stdout if b'"id"' in line[:40] or b'"result"' in line)

    def call(self, verb, **arguments):
        return json.loads(self.send(tool_call(verb, **arguments)))["result"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
