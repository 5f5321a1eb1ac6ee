"""Good, bad, huge and abandoned requests at once, for MAZED_SOAK_SECONDS (default 3)."""

import os
import random
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import SANITIZED, Server, encode, wait_until
from wire import CORN, USED_MEMORY, Wire, request, toil, winding

SECONDS = float(os.environ.get("MAZED_SOAK_SECONDS", 3))
CLIENTS = 6


def good(server, dice):
    width = dice.choice([4, 30, 120, 600, 2000])
    maze, length = winding(width, 2 * dice.randrange(1, width // 2))
    reply = server.post(CORN, maze)
    if reply.status == 503:
        reply.refused(503, "overloaded")
    else:
        assert reply.ok()["distance"] == length


def bad(server, dice):
    body = encode(winding(40, 40)[0])
    server.post(CORN, body[:dice.randrange(1, len(body))]).refused(400, "malformed_json")


def huge(server, dice):
    server.post(CORN, b" " * dice.randrange(8_400_000, 12_000_000)).refused(413, "too_large")


def garbled(server, dice):
    with Wire(server.port, dice.randbytes(dice.randrange(1, 2000))):
        pass


def abandoned(server, dice):
    sent = dice.choice([request(CORN, winding(700, 700)[0]), request("/v1/matrix", toil(200, 100))])
    wire = Wire(server.port, sent[:dice.choice([len(sent), dice.randrange(len(sent))])])
    dice.choice([wire.close, wire.reset])()


def crowd(server, seed, end):
    """Each kind once, and then at random until the end."""
    dice = random.Random(seed)
    kinds = [good, good, good, bad, huge, garbled, abandoned]
    for kind in kinds:
        kind(server, dice)
    while time.monotonic() < end:
        dice.choice(kinds)(server, dice)


class Soak(unittest.TestCase):
    def test_answers_are_right_and_everything_is_given_back(self):
        with Server(threads=2, max_body="8M", max_memory="256M") as server:
            def descriptors():
                return len(os.listdir(f"/proc/{server.process.pid}/fd"))

            idle_descriptors, idle_megabytes = descriptors(), server.megabytes("VmRSS")
            end = time.monotonic() + SECONDS
            with ThreadPoolExecutor(CLIENTS) as pool:
                list(pool.map(lambda seed: crowd(server, seed, end), range(CLIENTS)))

            wait_until(lambda: descriptors() <= idle_descriptors, "the descriptors are back")
            self.assertEqual(server.metric(USED_MEMORY), 0)
            wait_until(lambda: server.metric("mazed_memory_spare_bytes") == 0, "no pages are kept")
            if not SANITIZED:
                wait_until(lambda: server.megabytes("VmRSS") < idle_megabytes + 8, "memory is back")
            maze, length = winding(50, 50)
            self.assertEqual(server.post(CORN, maze).ok()["distance"], length)


if __name__ == "__main__":
    unittest.main()
