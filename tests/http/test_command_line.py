"""Flags and their twins, the key, `mazed solve` and `mazed healthcheck`."""

import json
import re
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import AUTHORIZED, BINARY, KEY, PATIENCE, ROOT, Server, encode, environment
from wire import CORN, TINY, winding


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mazed(self, *arguments, given=b"", **settings):
        return subprocess.run([BINARY, *arguments], input=encode(given), capture_output=True,
                              cwd=self.folder, env=environment(**{"port": 0, **settings}),
                              timeout=PATIENCE)

    def output(self, *arguments, **options):
        done = self.mazed(*arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout

    def assert_fails(self, status, words, *arguments, **options):
        done = self.mazed(*arguments, **options)
        self.assertEqual((done.returncode, done.stdout), (status, b""), done.stderr)
        self.assertIn(words, done.stderr.decode())


class Flags(Command):
    def test_version(self):
        self.assertRegex(self.output("--version"), rb"^mazed \d+\.\d+\.\d+\n$")

    def test_every_flag_is_in_the_manuals(self):
        flags = re.findall(r"^  (--[a-z-]+)", self.output("--help").decode(), re.M)
        self.assertIn("--max-body", flags)
        for page in "docs/operations.md", "packaging/mazed.1":
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual([flag for flag in flags if flag not in text], [], page)

    def test_a_bad_flag_is_named(self):
        for arguments in (["--prot", "1"], ["--port"], ["--port", "65536"], ["--port", "-1"],
                          ["--port", "1K"], ["--threads", "0"], ["--max-body", "1.5M"],
                          ["--max-body", "9" * 30], ["--max-memory", "99999999999G"],
                          ["--time-limit", "nan"], ["--read-timeout", "0"], ["--host", ""],
                          ["--cors-origin", "game.example"], ["--cors-origin", "https://a/b"],
                          ["--cors-origin", "https://a", "--cors-origin", "https://b"],
                          ["--store", "--access-log"], ["serve-it"]):
            with self.subTest(arguments):
                self.assert_fails(2, arguments[0], *arguments)
        self.assert_fails(2, "MAZED_PUBLIC_MAPS", public_maps="perhaps")

    def test_the_flag_wins_over_its_twin(self):
        with Server("--max-body=1k", max_body="wrong", max_cells=2, max_side="") as server:
            self.assertIn("1024", server.post(CORN, " " * 1025).refused(413, "too_large")["detail"])
            self.assertIn("--max-cells", server.post(CORN, TINY).json["detail"])

    def test_a_port_in_use_is_named(self):
        with Server() as server:
            self.assert_fails(1, str(server.port), "--port", str(server.port))


class Key(Command):
    def test_with_none_nothing_is_written(self):
        with Server("--public-maps", folder=self.folder) as server:
            self.assertIn("MAZED_API_KEY", server.log)
            server.get("/v1/maps", AUTHORIZED).refused(403, "forbidden")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_file_as_an_editor_saves_it(self):
        (self.folder / "key").write_bytes(f"\ufeff{KEY}\r\n\r\n".encode())
        with Server("--api-key-file", "key", folder=self.folder, api_key="another") as server:
            self.assertEqual(server.get("/v1/maps", AUTHORIZED).ok(), {"maps": []})

    def test_a_file_that_holds_no_key(self):
        self.assert_fails(1, "--api-key-file", "--api-key-file", "missing")
        for text in " \n", "one\ntwo\n", "k" * 5000:
            (self.folder / "key").write_text(text)
            self.assert_fails(1, "--api-key-file", "--api-key-file", "key")

    def test_a_store_that_cannot_be_opened(self):
        self.assert_fails(1, "--store", "--store", "missing/mazed.db", api_key=KEY)


class Solve(Command):
    def test_files_and_standard_input_agree(self):
        maze, length = winding(300, 300)
        for size in 1 << 18, (1 << 18) - 1:  # the padding must follow a whole page too
            body = encode(maze).ljust(size)
            (self.folder / "in").write_bytes(body)
            for source in ["in"], ["-"], []:
                printed = self.output("solve", "corn-maze", *source, "--format", "text", given=body)
                self.assertEqual(printed, b"%d\n" % length)

    def test_other_flags_are_query_parameters(self):
        printed = self.output("solve", CORN, "--path=corners", given=TINY)
        self.assertEqual(json.loads(printed)["path"], [[0, 0], [2, 0]])
        picture = self.output("solve", "corn-maze", "--format", "png", given=TINY)
        self.assertTrue(picture.startswith(b"\x89PNG") and picture.endswith(b"IEND\xaeB`\x82"))

    def test_dashes_stand_for_underscores(self):
        printed = self.output("solve", "route", "--fewest-turns", given=b"S..\n..G\n")
        self.assertEqual(json.loads(printed)["turns"], 1)

    def test_a_switch_leaves_the_next_word_alone(self):
        (self.folder / "in").write_bytes(encode({"grid": ["S0E1", "TT34"]}))
        for line, explained in (("duel-maze --explain in", True), ("duel-maze in --explain", True),
                                ("--explain duel-maze in", True),
                                ("duel-maze --explain --path none in", True),
                                ("duel-maze --explain true in", True),
                                ("duel-maze --explain false in", False),
                                ("duel-maze --explain=0 in", False)):
            with self.subTest(line):
                answer = json.loads(self.output("solve", *line.split()))
                self.assertEqual("rivals" in answer, explained)

    def test_every_boolean_parameter_is_a_switch(self):
        names = set()

        def note(member):
            if member.get("in") == "query" and member["schema"].get("type") == "boolean":
                names.add(member["name"])
            return member

        json.loads((ROOT / "api/web/openapi.json").read_text(), object_hook=note)
        self.assertIn("explain", names)
        for name in names:
            self.assert_fails(1, "cannot open second", "solve", "route", f"--{name}", "second")

    def test_errors_say_where(self):
        self.assert_fails(1, "[0, 1]", "solve", "corn-maze", given={"grid": ["@=", "?."]})
        self.assert_fails(1, "Line 3", "solve", "corn-maze", given="2 2\n@=\n...\n")
        self.assert_fails(1, "empty_body", "solve", "corn-maze")
        self.assert_fails(1, "--max-cells", "solve", "corn-maze", "--max-cells", "2", given=TINY)
        self.assert_fails(1, "formt", "solve", "corn-maze", "--formt", "text", given=TINY)
        self.assert_fails(1, "corn-maize", "solve", "corn-maize", given=TINY)
        self.assert_fails(1, "missing.txt", "solve", "corn-maze", "missing.txt")
        self.assert_fails(1, "directory", "solve", "corn-maze", ".")
        self.assert_fails(2, "endpoint", "solve")


class Healthcheck(Command):
    def test_a_ready_server(self):
        with Server() as server:
            self.assertEqual(self.output("healthcheck", port=server.port), b"")

    def test_a_port_where_nothing_listens(self):
        with socket.socket() as held:
            held.bind(("127.0.0.1", 0))
            port = str(held.getsockname()[1])
            self.assert_fails(1, port, "healthcheck", "--port", port)


if __name__ == "__main__":
    unittest.main()
