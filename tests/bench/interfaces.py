"""The ways of putting a job to mazed."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import cv2
import numpy as np
from support import BINARY

from grids import Array
from jobs import PROBLEMS, Job, compact
from timing import Client, Timing, best, in_c, output_of

Entry = tuple[str, Callable[[], Timing]]  # an interface or peer, and how to time it
MAIN = "json"  # the interface that every case has, and that peers are held against
KINDS = (*PROBLEMS, "route")  # in the order of maze_kind
STYLES = {"maze": "maze", "rooms": "rooms", "scattered": "scatter"}  # and of maze_style


def post(client: Client, job: Job, body: bytes) -> Timing:
    timing, reply = client.time("POST", job.endpoint, body)
    return replace(timing, answer=job.answer_in(json.loads(reply)))


def post_for(client: Client, job: Job, body: bytes, form: str) -> Timing:
    timing, reply = client.time("POST", f"{job.endpoint}?format={form}", body)
    if form == "text":
        lines = reply.replace(b"No solution", b"inf").split()
        return replace(timing, answer=np.array(lines, float))
    if form == "float32":
        return replace(timing, answer=np.frombuffer(reply, "<f4"))
    assert IS_DRAWING[form](reply, job.cells), f"the {form} drawing is damaged"
    return timing


IS_DRAWING: dict[str, Callable[[bytes, Array], bool]] = {
    "ascii": lambda reply, cells: reply.count(b"\n") >= len(cells),
    "svg": lambda reply, cells: ElementTree.fromstring(reply).tag.endswith("svg"),
    "png": lambda reply, cells:
        cv2.imdecode(np.frombuffer(reply, np.uint8), cv2.IMREAD_GRAYSCALE) is not None,
}


def command_line(client: Client, endpoint: str, body: bytes) -> tuple[float, bytes]:
    """From the start of the process to its end."""
    file = client.server.folder / "request"
    file.write_bytes(body)
    return best(lambda: output_of([BINARY, "solve", endpoint, file, "--threads", "1"]))


def library(job: Job) -> Timing:
    timing = in_c("library", job)
    return replace(timing, engine=timing.seconds)


def solving(client: Client, job: Job) -> Iterator[Entry]:
    endpoint, body = job.endpoint, job.body(job.rows(), job.question())

    def solve() -> Timing:
        seconds, reply = command_line(client, endpoint, body)
        return Timing(seconds, job.answer_in(json.loads(reply)))

    def on_two_threads() -> Timing:
        with closing(Client(threads=2)) as other:
            return post(other, job, body)

    yield MAIN, lambda: post(client, job, body)
    yield "libmaze", lambda: library(job)
    yield "solve", solve
    if endpoint == "binary-maze" or endpoint not in PROBLEMS:
        yield "numbers", lambda: post(client, job, job.body(job.numbers(), job.question()))
    if endpoint in PROBLEMS and (endpoint != "binary-maze" or len(job.cells) > 1):
        yield "text", lambda: post(client, job, job.judge_text())
        yield "text-to-text", lambda: post_for(client, job, job.judge_text(), "text")
    if endpoint == "regions":
        yield "labels", lambda: post(client, job, job.body(job.rows(), {"labels": True}))
    if endpoint == "field":
        yield "float32", lambda: post_for(client, job, body, "float32")
    if endpoint in ("routes", "matrix"):
        yield "two-threads", on_two_threads
    else:
        yield from ((form, partial(post_for, client, job, body, form)) for form in IS_DRAWING)


def generating(client: Client, kind: str, family: str, side: int, seed: int) -> Iterator[Entry]:
    """There is no baseline: the maze must be solvable, and the same through each interface."""
    recipe = compact(
        {"kind": kind, "style": STYLES[family], "width": side, "height": side, "seed": seed})
    made = client.call("POST", "generate", recipe)[1]
    last_row = json.loads(made)["grid"][-1].encode()

    def over_http(query: str) -> Timing:
        timing, reply = client.time("POST", f"generate{query}", recipe)
        solved = json.loads(client.call("POST", f"{kind}?path=none", reply)[1])
        assert last_row in reply and solved.get("status", "solved") == "solved", "a wrong maze"
        return timing

    def solve() -> Timing:
        seconds, reply = command_line(client, "generate", recipe)
        assert reply == made, "another maze"
        return Timing(seconds)

    def directly() -> Timing:
        numbers = KINDS.index(kind), list(STYLES).index(family), seed
        timing = library(Job("generate", np.zeros((side, side), np.uint8), recipe=numbers))
        assert np.array_equal(np.asarray(timing.answer), list(last_row)), "another maze"
        return replace(timing, answer=None)

    yield MAIN, lambda: over_http("")
    yield "libmaze", directly
    yield "solve", solve
    if kind in PROBLEMS:
        yield "text", lambda: over_http("?format=text")
