"""Starts the built program on a free loopback port, and talks HTTP to it."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("MAZED_BINARY", ROOT / "build/mazed")).resolve()
SANITIZED = bool(os.environ.get("MAZED_SANITIZE"))  # resident memory then says nothing
KEY = "a-key-for-tests"
AUTHORIZED = {"Authorization": f"Bearer {KEY}"}
PATIENCE = 120  # seconds; only there to end a hang, as sanitizer builds are slow


def wait_until(condition: Callable[[], Any], what: str) -> Any:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


def run(*command: str | Path, **options: Any) -> str:
    """The output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}:\n{done.stdout[-4000:]}{done.stderr[-4000:]}"
    return done.stdout.strip()


def environment(**settings: object) -> dict[str, str]:
    """Ours, with just these settings: max_body=9 is MAZED_MAX_BODY=9, and None is left out."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MAZED_")}
    return kept | {f"MAZED_{name.upper()}": str(value)
                   for name, value in settings.items() if value is not None}


def encode(body: Any) -> bytes:
    """Bytes and text as they are, None as nothing, and anything else as JSON."""
    if body is None or isinstance(body, bytes):
        return body or b""
    return (body if isinstance(body, str) else json.dumps(body)).encode()


@dataclass
class Reply:
    status: int
    headers: Message  # names match in any case
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    def ok(self) -> Any:
        """The JSON of a reply that must be a success."""
        assert self.status in (200, 201), f"HTTP {self.status}: {self.body[:500]!r}"
        return self.json

    def refused(self, status: int, code: str) -> Any:
        """The problem document of a reply that must be this refusal."""
        assert self.status == status, f"HTTP {self.status}, not {status}: {self.body[:500]!r}"
        assert self.headers["Content-Type"] == "application/problem+json"
        assert self.json["code"] == code, self.json
        return self.json


def call(port: int, method: str, path: str, body: Any = None,
         headers: dict[str, str] | None = None) -> Reply:
    """One request to loopback, on a connection of its own."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request(method, path, encode(body), headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def free_port() -> int:
    """For a program that must be told its port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A running mazed, as in `with Server(threads=1, api_key=KEY) as server:`.

    It works in `folder`, or in a scratch one, and is started through the command `under`, if any.
    Leaving the block, or close(), stops it and checks that it exits with 0, which it does not
    after a sanitizer's report.
    """

    def __init__(self, *flags: str, folder: Path | None = None, under: Sequence[str] = (),
                 **settings: object) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(folder or self._scratch.name)
        self._log = Path(self._scratch.name, "log")
        settings.setdefault("port", 0)
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*under, BINARY, *flags], cwd=self.folder, env=environment(**settings),
                stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            self.port = int(wait_until(self._announced_port, "the server listens"))
        except BaseException:
            self.kill()
            self._scratch.cleanup()
            raise
        self.url = f"http://127.0.0.1:{self.port}"

    def _announced_port(self) -> str | None:
        assert self.process.poll() is None, f"the server exited: {self.log}"
        announcement = re.search(r"listening on \S+:(\d+)\n", self.log)
        return announcement[1] if announcement else None

    @property
    def log(self) -> str:
        """Its standard output and error so far."""
        return self._log.read_text(errors="replace")

    def call(self, method: str, path: str, body: Any = None,
             headers: dict[str, str] | None = None) -> Reply:
        return call(self.port, method, path, body, headers)

    def get(self, path: str, headers: dict[str, str] | None = None) -> Reply:
        return self.call("GET", path, None, headers)

    def post(self, path: str, body: Any, headers: dict[str, str] | None = None) -> Reply:
        return self.call("POST", path, body, headers)

    def metric(self, series: str) -> float:
        """The value of one series, named with its labels; 0 when it is not there."""
        found = re.search(rf"^{re.escape(series)} (\S+)$", self.get("/metrics").body.decode(), re.M)
        return float(found[1]) if found else 0

    def megabytes(self, field: str) -> float:
        """VmRSS, the memory that is resident now, or VmHWM, the most that has been."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def kill(self) -> None:
        """As a crash would; close() then checks nothing."""
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        try:
            if self.process.returncode is None:
                self.process.terminate()
                status = self.process.wait(PATIENCE)
                assert status == 0, f"the server exited with {status}: {self.log[-8000:]}"
        finally:
            self.kill()
            self._scratch.cleanup()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
