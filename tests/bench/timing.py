"""Clocks: the best of several rounds, for a function, a program or a request."""

import math
import re
import select
import socket
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import numpy as np
from support import BINARY, KEY, PATIENCE, Server

from grids import Array
from jobs import Job

Result = TypeVar("Result")


class NoAnswer(Exception):
    """A contestant failed the job, or ran out of time."""


class PastLimit(NoAnswer):
    """The job is past one of mazed's stated limits, as a large grid is for some drawings."""


@dataclass
class Timing:
    """Times are in seconds."""
    seconds: float
    answer: Array | None = None  # None where the reply has no numbers, and was checked otherwise
    engine: float | None = None  # mazed's solve_us
    set_up: float | None = None
    megabytes: float | None = None  # the server's peak


def rounds() -> Iterator[int]:
    """Five rounds or 20 ms, whichever is more; but none begins after half a second."""
    began, count = perf_counter(), 0
    while not count or perf_counter() - began < (0.5 if count < 5 else 0.02):
        yield count
        count += 1


def once(work: Callable[[], Result]) -> tuple[float, Result]:
    began = perf_counter()
    result = work()
    return perf_counter() - began, result


def best(work: Callable[[], Result]) -> tuple[float, Result]:
    return min((once(work) for _ in rounds()), key=lambda timed: timed[0])


def output_of(command: list[str | Path], given: bytes = b"",
              patience: float | None = None) -> bytes:
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=patience)
    except subprocess.TimeoutExpired:
        raise NoAnswer(f"over {patience} s") from None
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NoAnswer(f"exit status {done.returncode}: {last_words}")
    return done.stdout


def self_timed(command: list[str | Path], job: Job, patience: float | None = None) -> Timing:
    """Runs a program that reads and writes as stopwatch.c does."""
    numbers = np.frombuffer(output_of(command, job.packed(), patience))
    return Timing(numbers[0], numbers[2:], set_up=numbers[1] or None)


def in_c(program: str, job: Job) -> Timing:
    return self_timed([BINARY.parent / f"tests/bench/bench_{program}", job.endpoint], job)


class Client:
    """A fresh mazed and one bare connection to it: http.client costs more than a small solve."""

    def __init__(self, threads: int = 1, stores_maps: bool = False) -> None:
        self.server = Server(threads=threads, api_key=KEY if stores_maps else None, time_limit=600)
        self._connect()
        self._key = f"Authorization: Bearer {KEY}\r\n" if stores_maps else ""
        self._inbox = memoryview(bytearray())

    def _connect(self) -> None:
        self._socket = socket.create_connection(("127.0.0.1", self.server.port), PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def close(self) -> None:
        self._socket.close()
        self.server.close()

    def _exchange(self, request: bytes) -> tuple[bytes, memoryview]:
        self._socket.sendall(request)
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._socket.recv(4096) or self._hung_up()
        head, _, begun = received.partition(b"\r\n\r\n")
        size, filled = int(head.lower().split(b"content-length:")[1].split()[0]), len(begun)
        if len(self._inbox) < size:
            self._inbox = memoryview(bytearray(size + 4096))
        self._inbox[:filled] = begun
        while filled < size:
            filled += self._socket.recv_into(self._inbox[filled:size]) or len(self._hung_up())
        return head, self._inbox[:size]

    def _hung_up(self) -> bytes:
        raise ConnectionError(f"mazed hung up: {self.server.log[-2000:]}")

    def call(self, method: str, path: str, body: bytes = b"") -> tuple[float, bytes]:
        """The time from the first byte sent to the last one received, and the reply's body."""
        request = (f"{method} /v1/{path} HTTP/1.1\r\nHost: localhost\r\n{self._key}"
                   f"Content-Length: {len(body)}\r\n\r\n").encode() + body
        if select.select([self._socket], [], [], 0)[0]:  # closed as idle, while a slow peer ran
            self._socket.close()
            self._connect()
        seconds, (head, reply) = once(lambda: self._exchange(request))
        if head.startswith(b"HTTP/1.1 413"):
            raise PastLimit("too large")
        if not head.startswith(b"HTTP/1.1 20"):
            raise NoAnswer(bytes(reply[:300]).decode())
        return seconds, bytes(reply)

    def time(self, method: str, path: str, body: bytes) -> tuple[Timing, bytes]:
        Path(f"/proc/{self.server.process.pid}/clear_refs").write_text("5")  # resets the peak
        trip = engine = math.inf
        for _ in rounds():
            seconds, reply = self.call(method, path, body)
            stated = re.search(rb'"solve_us":([^,}]+)', reply[-300:])
            trip = min(trip, seconds)
            engine = min(engine, float(stated[1]) / 1e6 if stated else math.inf)
        return Timing(trip, engine=engine if engine < math.inf else None,
                      megabytes=self.server.megabytes("VmHWM")), reply
