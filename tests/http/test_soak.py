"""Good, bad, huge and abandoned requests at once, for MAZED_SOAK_SECONDS (default 3)."""

import gzip
import http.client
import itertools
import os
import random
import struct
import time
import unittest
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support import AUTHORIZED, KEY, PATIENCE, SANITIZED, Reply, Server, encode, wait_until
from test_sending import FORM, GZIP, YAML, form
from wire import CORN, USED_MEMORY, Wire, request, toil, winding

SECONDS = float(os.environ.get("MAZED_SOAK_SECONDS", 3))
CLIENTS = 6

# Each kind of mover, and the cells round its point that it needs open.
MOVERS = [({}, [0]), ({"size": 2}, [0, 1]), ({"radius": 1.2}, [-1, 0, 1])]

# All clients open and shut its gate, at [1, 0]. That is open in the odd versions.
GATE = {"grid": ["...", ".#.", "..."]}


class Overloaded(Exception):
    pass


class Client:
    """Sends on one connection that it keeps, or on a fresh one each time; now and then in gzip."""

    def __init__(self, server, number):
        self.port, self.map, self.dice = server.port, f"own-{number}", random.Random(number)
        self.keeps_alive = number % 2 == 0
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def call(self, method, path, body=None, headers=None):
        data, headers = encode(body), AUTHORIZED | (headers or {})
        if data and self.dice.random() < 0.2:
            data, headers = gzip.compress(data, 1), headers | GZIP
        self.connection.request(method, path, data, headers)
        response = self.connection.getresponse()
        reply = Reply(response.status, response.headers, response.read())
        if not self.keeps_alive:
            self.connection.close()
        if reply.status == 503:
            raise Overloaded(reply.refused(503, "overloaded"))
        return reply

    def ask(self, endpoint, body, headers=None):
        return self.call("POST", f"/v1/{endpoint}", body, headers).ok()


def rows_of(cells, side):
    return ["".join("." if (x, y) in cells else "#" for x in range(side)) for y in range(side)]


def pillars(dice, side):
    """The open cells of a hall, in which all are joined and movers can pass each other."""
    return {(x, y) for x in range(side) for y in range(side)
            if x % 4 != 2 or y % 4 != 2 or dice.random() < 0.5}


def steps_from(start, cells):
    steps = {start: 0} if start in cells else {}
    for x, y in (queue := list(steps)):
        for beside in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if beside in cells and beside not in steps:
                steps[beside] = steps[x, y] + 1
                queue.append(beside)
    return steps


def corridor(dice):
    """The rows of a winding way, a request for its two ends, and its length."""
    width, bends = dice.randrange(4, 200), 2 * dice.randrange(1, 40)
    maze, length = winding(width, bends)
    rows = [row.replace("@", ".").replace("=", ".") for row in maze["grid"]]
    return rows, {"start": [0, 0], "goal": [width - 1, 2 * bends]}, length


def problem(client):
    width = client.dice.choice([4, 30, 120, 600, 2000])
    maze, length = winding(width, 2 * client.dice.randrange(1, width // 2))
    assert client.ask("corn-maze", maze)["distance"] == length


def tour(client):
    cells = pillars(client.dice, 24)
    start, *stops = client.dice.sample(sorted(cells), client.dice.choice([6, 14, 40]))
    steps = {point: steps_from(point, cells) for point in [start, *stops]}
    reply = client.ask("tour", {"grid": rows_of(cells, 24), "start": start, "stops": stops,
                                "effort": 0.01})

    def legs(visits):
        return [steps[one][other] for one, other in itertools.pairwise([start, *visits, start])]

    assert sorted(reply["order"]) == list(range(len(stops)))
    assert [leg["distance"] for leg in reply["legs"]] == legs(stops[i] for i in reply["order"])
    if len(stops) < 6:
        assert reply["distance"] == min(sum(legs(way)) for way in itertools.permutations(stops))


def fleet(client):
    cells, count = pillars(client.dice, 16), client.dice.choice([2, 12, 60])
    pairs = list(zip(*(client.dice.sample(sorted(cells), count) for _ in range(2))))
    reply = client.ask("fleet", {"grid": rows_of(cells, 16), "pairs": pairs, "effort": 0.01})
    ticks = [[tuple(path[min(tick, len(path) - 1)]) for path in reply["paths"]]
             for tick in range(reply["makespan"] + 1)]
    assert list(zip(ticks[0], ticks[-1])) == pairs
    for before, after in itertools.pairwise(ticks):
        moves = {(one, other) for one, other in zip(before, after) if one != other}
        assert len(set(after) & cells) == count
        assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in moves)
        assert not any((other, one) in moves for one, other in moves)


def rules(client):
    rows, ends, length = corridor(client.dice)
    bends, hall = len(rows) // 2, "." * len(rows[0])
    for fields, distance in [
        ({"grid": rows, **ends, "turn_cost": 3}, length + 3 * 2 * bends),
        ({"grid": rows, **ends, "break_walls": bends}, sum(ends["goal"])),
        ({"grid": [f"bA{hall}@{hall}a"], "legend": "keys", "collect": True}, 3 * len(hall) + 4),
    ]:
        assert client.ask("route", fields)["distance"] == distance


def shapes(client):
    side = client.dice.randrange(3, 200)
    hall, far = ["." * side] * side, side - 1
    across = {"grid": hall, "start": [0, 0], "goal": [far, far]}
    lift = {"from": [far, far, 0], "to": [far, far, 1], "cost": 5}
    for fields, distance in [
        (across | {"wrap": "both"}, 2),
        (across | {"layout": "odd-r"}, 2 * far - far // 2),
        (across | {"grid": ["w" * far + ".", *hall[1:]], "legend": {"w": {"walls": ["south"]}},
                   "goal": [0, 1]}, 2 * far + 1),
        ({"floors": [hall, hall], "portals": [lift], "start": [0, 0, 0], "goal": [0, 0, 1]},
         4 * far + 5),
    ]:
        assert client.ask("route", fields)["distance"] == distance


def shades(row):
    return row.encode().translate(bytes.maketrans(b".#", b"\xfe\0"))


def as_pgm(rows):
    return b"P5 %d %d 255\n" % (len(rows[0]), len(rows)) + shades("".join(rows))


def as_png(rows):
    chunks = [b"IHDR" + struct.pack(">IIB4x", len(rows[0]), len(rows), 8),
              b"IDAT" + zlib.compress(b"".join(b"\0" + shades(row) for row in rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def as_text(rows):
    return "\r\n".join(rows).encode()


def as_table(rows):
    return as_text(map(",".join, rows)).translate(bytes.maketrans(b".#", b"01"))


def as_tiled(rows):
    size = b'width="%d" height="%d"' % (len(rows[0]), len(rows))
    return (b'<map orientation="orthogonal" %s tilewidth="8" tileheight="8"><layer name="rock" %s>'
            b'<data encoding="csv">%s</data></layer></map>'
            % (size, size, as_table(rows).replace(b"\r\n", b",\n")))


def files(client):
    rows, ends, length = corridor(client.dice)
    query = "start=0,0&goal={},{}".format(*ends["goal"])
    for save, walls in (as_text, ""), (as_table, ""), (as_png, ""), (as_tiled, "&walls=rock"):
        assert client.ask(f"route?{query}{walls}", save(rows))["distance"] == length
    parts = [("map", "lab.yaml", YAML), ("image", "lab.pgm", as_pgm(rows)),
             ("request", None, encode(ends | {"units": "cells", "diagonal": "never"}))]
    assert client.ask("route", form(*parts), FORM)["distance"] == length

    def drawn(kind, body):
        return client.call("POST", f"/v1/route?{query}&format={kind}", body).body

    assert drawn("png", as_png(rows))[12:24] == as_png(rows)[12:24], "it has the picture's size"
    assert drawn("ascii", as_text(rows)).count(b"o") == length - 1
    assert drawn("svg", as_text(rows)).endswith(b"</svg>\n")


def own_map(client):
    """Asks before and after each edit, with and without the indexes that the asking prompts."""
    dice, path = client.dice, f"/v1/maps/{client.map}"
    side = dice.choice([20, 70])
    cells = pillars(dice, side)
    client.call("PUT", path, as_text(rows_of(cells, side))).ok()
    for _ in range(3):
        mover, reach = dice.choice(MOVERS)
        fits = {(x, y) for x, y in cells
                if all((x + u, y + v) in cells for u in reach for v in reach)}
        start, *goals = dice.sample(sorted(cells), 9)
        steps = steps_from(start, fits)
        batch = {"map": client.map, "pairs": [[start, goal] for goal in goals], **mover}
        for awaits_index in True, False:
            routes = client.ask("routes", batch)["routes"]
            assert [route["distance"] for route in routes] == [steps.get(goal) for goal in goals]
            if awaits_index and dice.random() < 0.5:
                wait_until(lambda: client.call("GET", path).ok()["indexed"], "the map is indexed")
        flipped = set(itertools.product(dice.sample(range(side), 2), dice.sample(range(side), 3)))
        edits = [{"at": at, "set": "wall" if at in cells else "open"} for at in flipped]
        cells ^= flipped
        assert client.call("PATCH", path, {"cells": edits}).ok()["open_cells"] == len(cells)
    assert client.call("GET", f"{path}/content").ok()["grid"] == rows_of(cells, side)


def shared_map(client):
    reply = client.ask("route", {"map": "gate", "start": [0, 0], "goal": [2, 0]})
    version = reply["map_version"]
    assert reply["distance"] == (2 if version % 2 else 6)
    edit = {"cells": [{"at": [1, 0], "set": "wall" if version % 2 else "open"}]}
    reply = client.call("PATCH", "/v1/maps/gate", edit, {"If-Match": f'"{version}"'})
    assert reply.status == 412 or reply.ok()["version"] == version + 1


def bad(client):
    body = encode(winding(40, 40)[0])
    cut = body[:client.dice.randrange(1, len(body))]
    client.call("POST", CORN, cut).refused(400, "malformed_json")
    picture = as_png(corridor(client.dice)[0])
    client.call("POST", "/v1/regions", picture[:45]).refused(422, "invalid_grid")


def huge(client):
    body = b" " * client.dice.randrange(8_400_000, 12_000_000)
    client.call("POST", CORN, body).refused(413, "too_large")


def garbled(client):
    with Wire(client.port, client.dice.randbytes(client.dice.randrange(1, 2000))):
        pass


def abandoned(client):
    dice, uneven = client.dice, toil(200, 100)
    points = uneven.pop("sources")
    sent = request(*dice.choice([
        (CORN, winding(700, 700)[0]),
        ("/v1/matrix", uneven | {"sources": points}),
        ("/v1/tour", uneven | {"start": [0, 0], "stops": points, "effort": 1}),
        ("/v1/fleet", uneven | {"pairs": list(zip(points, points[::-1])), "effort": 1})]))
    wire = Wire(client.port, sent[:dice.choice([len(sent), dice.randrange(len(sent))])])
    dice.choice([wire.close, wire.reset])()


KINDS = [problem, tour, fleet, rules, shapes, files, own_map, shared_map,
         bad, huge, garbled, abandoned]


def crowd(client, end):
    """Each kind once, and then at random until the end. Counts those that were seen through."""
    done = Counter()
    waiting = KINDS.copy()
    while waiting or time.monotonic() < end:
        kind = waiting.pop() if waiting else client.dice.choice(KINDS)
        try:
            kind(client)
            done[kind.__name__] += 1
        except Overloaded:
            done["overloaded"] += 1
    client.connection.close()
    return done


class Soak(unittest.TestCase):
    def test_answers_are_right_and_everything_is_given_back(self):
        with Server(threads=2, max_body="8M", max_memory="256M", api_key=KEY) as server:
            def count(what):
                return len(os.listdir(f"/proc/{server.process.pid}/{what}"))

            def holdings():
                return {"MB": server.megabytes("VmRSS"), "fd": count("fd"), "task": count("task")}

            server.call("PUT", "/v1/maps/gate", GATE, AUTHORIZED).ok()
            server.get("/v1/maps", AUTHORIZED).ok()  # the store opens its files at their first use
            idle = holdings()
            end = time.monotonic() + SECONDS
            with ThreadPoolExecutor(CLIENTS) as pool:
                done = sum(pool.map(lambda number: crowd(Client(server, number), end),
                                    range(CLIENTS)), Counter())
            self.assertEqual([kind for kind in KINDS if not done[kind.__name__]], [])

            for stored in server.get("/v1/maps", AUTHORIZED).ok()["maps"]:
                server.call("DELETE", f"/v1/maps/{stored['name']}", None, AUTHORIZED)
            wait_until(lambda: server.metric(USED_MEMORY) == 0, "no memory is in use")
            wait_until(lambda: server.metric("mazed_memory_spare_bytes") == 0, "no pages are kept")
            if not SANITIZED:
                wait_until(lambda: server.megabytes("VmRSS") < idle["MB"] + 8, "memory is back")
            wait_until(lambda: count("fd") <= idle["fd"], "the descriptors are back")
            self.assertEqual(count("task"), idle["task"])
            print(f"{dict(done)}\nbefore {idle}\nafter {holdings()}")
            print(f"at most {server.megabytes('VmHWM')} MB")
            maze, length = winding(50, 50)
            self.assertEqual(server.post(CORN, maze).ok()["distance"], length)


if __name__ == "__main__":
    unittest.main()
