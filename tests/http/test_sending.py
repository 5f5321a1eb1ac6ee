"""Forms, gzip, and several files on the command line."""

import gzip
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BINARY, PATIENCE, Server

MAZE = b"#######\n#S#...#\n#.#.#.#\n#...#E#\n#######\n"
PICTURE = b"P5 3 2 255\n\xfe\x00\xfe\xfe\xfe\xfe"
YAML = (b"image: maps/lab.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n"
        b"occupied_thresh: 0.65\nfree_thresh: 0.196\n")
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}
GZIP = {"Content-Encoding": "gzip"}
MEBIBYTE = 1 << 20


def form(*parts):
    """Of (name, file name or None, bytes)."""
    def head(name, file):
        ending = f'; filename="{file}"' if file else ""
        return f'Content-Disposition: form-data; name="{name}"{ending}'
    return b"".join(f"--cut\r\n{head(name, file)}\r\n\r\n".encode() + data + b"\r\n"
                    for name, file, data in parts) + b"--cut--\r\n"


class Wrapped(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server(max_body=MEBIBYTE)
        cls.addClassCleanup(cls.server.close)

    def distance(self, body, headers, query=""):
        return self.server.post("/v1/route" + query, body, headers).ok()["distance"]

    def test_files_find_each_other(self):
        ends = json.dumps({"start": [0.25, 0.75], "goal": [1.25, 0.75]}).encode()
        parts = [("a", "C:\\lab.pgm", PICTURE), ("request", None, ends), ("b", "lab.yaml", YAML)]
        self.assertEqual(self.distance(form(*parts), FORM), 2)
        self.assertEqual(self.distance(gzip.compress(form(*parts[::-1])), FORM | GZIP), 2)

    def test_an_infinite_tiled_map_tells_its_origin(self):
        chunk = {"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 1]}
        tiled = {"type": "map", "infinite": True,
                 "layers": [{"type": "tilelayer", "name": "rock", "chunks": [chunk]}]}
        reply = self.server.post("/v1/regions?walls=rock", json.dumps(tiled).encode()).ok()
        self.assertEqual(reply["read_as"], {"format": "tiled", "origin": [-2, -1]})

    def test_cells_that_are_spelled_nearly_alike_stay_apart(self):
        legend = {"null": 2, "a": 3, "a,": 4, "abcdefg": 5, "abcdefgh": 6, "abcdefgi": 7, 'a"': 8,
                  "2.5": 9, "2.55": 10}
        row = [*legend, 2.55, 2.5, "a", None]
        body = {"grid": [[0, *row]], "legend": legend, "starts": [[0, 0]]}
        self.assertEqual(self.server.post("/v1/field", body).ok()["distances"],
                         [[0, 2, 5, 9, 14, 20, 27, 35, 44, 54, 64, 73, 76, None]])

    def test_a_plain_part_is_a_field(self):
        body = form(("map", None, MAZE), ("goal", None, b"1,3"))
        self.assertEqual(self.distance(body, FORM), 2)
        self.server.post("/v1/route?goal=1,2", body, FORM).refused(422, "invalid_value")

    def test_a_large_part_stays_whole(self):
        rows = [b"S" + b"." * 499, *[b"." * 500] * 498, b"." * 499 + b"E"]
        self.assertEqual(self.distance(form(("map", "a", b"\r\n".join(rows))), FORM), 998)

    def test_a_problem_takes_one_file(self):
        one = ("map", "in.txt", b"1 2\n@=\n")
        self.assertEqual(self.server.post("/v1/corn-maze", form(one), FORM).ok()["distance"], 1)
        self.server.post("/v1/corn-maze", form(one, one), FORM).refused(422, "invalid_value")

    def test_bad_forms(self):
        maze = ("map", "a.txt", MAZE)
        for body, headers, status, code in [
            (form(maze)[:-12], FORM, 400, "bad_request"),
            (form(maze), {"Content-Type": "multipart/form-data"}, 400, "bad_request"),
            (form(maze, ("map", "b.txt", MAZE)), FORM, 422, "invalid_grid"),
            (form(*[maze] * 300), FORM, 413, "too_large"),
            (form(maze, ("request", None, b"goal")), FORM, 400, "malformed_json"),
        ]:
            self.server.post("/v1/route", body, headers).refused(status, code)

    def test_names_with_no_quotes(self):
        parts = [("map", "a.txt", MAZE), ("goal", None, b"1,3")]
        self.assertEqual(self.distance(form(parts[0]).replace(b'"', b""), FORM), 10)
        body = form(*parts).replace(b'"', b"")
        self.server.post("/v1/route", body, FORM).refused(400, "bad_request")

    def test_json_that_is_called_a_form(self):
        self.assertEqual(self.distance(b' {"grid": ["S.E"]}', FORM), 2)

    def test_gzip(self):
        self.assertEqual(self.distance(gzip.compress(MAZE), GZIP), 10)
        two_members = gzip.compress(MAZE[:30]) + gzip.compress(MAZE[30:])
        self.assertEqual(self.distance(two_members, GZIP), 10)
        for body in MAZE, gzip.compress(MAZE)[:-6], gzip.compress(MAZE) + b"more":
            self.server.post("/v1/route", body, GZIP).refused(400, "bad_request")
        self.server.post("/v1/route", MAZE, {"Content-Encoding": "br"}).refused(400, "bad_request")

    def test_the_limit_holds_for_what_is_unpacked(self):
        full = (MAZE + (b" " * 8191 + b"\n") * 128)[:MEBIBYTE]
        self.assertEqual(self.distance(gzip.compress(full), GZIP), 10)
        for body in gzip.compress(full + b"\n"), gzip.compress(full) * 8 + gzip.compress(b"\n"):
            self.server.post("/v1/route", body, GZIP).refused(413, "too_large")


class Solve(unittest.TestCase):
    def test_several_files(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "lab.pgm").write_bytes(PICTURE)
            Path(folder, "lab.yaml").write_bytes(YAML)
            Path(folder, "goal.json").write_text('{"goal": [1.25, 0.75]}')
            done = subprocess.run(
                [BINARY, "solve", "route", "lab.pgm", "goal.json", "--fewest_turns", "lab.yaml",
                 "--start", "0.25,0.75"], cwd=folder, capture_output=True, timeout=PATIENCE)
        self.assertEqual(json.loads(done.stdout or done.stderr)["distance"], 2)


if __name__ == "__main__":
    unittest.main()
