"""Stored maps in a real process: keys, restarts, crashes and a full disk."""

import random
import resource
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from map_support import ACROSS, HALL, edit_until_failure, put, wall_at, walls_of
from support import AUTHORIZED, BINARY, KEY, Server, environment, wait_until

READS = [("GET", "/v1/maps", None), ("GET", "/v1/maps/hall", None),
         ("GET", "/v1/maps/hall/content", None), ("POST", "/v1/route", ACROSS)]
CHANGES = [("PUT", "/v1/maps/hall", HALL), ("PATCH", "/v1/maps/hall", wall_at(1, 0)),
           ("DELETE", "/v1/maps/hall", None)]


class Access(unittest.TestCase):
    def test_with_no_key_maps_are_off_and_nothing_is_written(self):
        with Server() as server:
            for request in READS + CHANGES:
                problem = server.call(*request, AUTHORIZED).refused(403, "forbidden")
                self.assertIn("MAZED_API_KEY", problem["detail"])
            self.assertEqual([file.name for file in server.folder.iterdir()], ["log"])

    def test_other_users_cannot_read_the_store(self):
        with Server(api_key=KEY) as server:
            put(server, "hall", HALL)
            modes = {file.stat().st_mode & 0o777 for file in server.folder.glob("mazed.db*")}
            self.assertEqual(modes, {0o600})

    def test_every_call_needs_the_very_key(self):
        wrong = [KEY, f"Basic {KEY}", "Bearer", f"Bearer {KEY[:-1]}", f"Bearer {KEY}{KEY}",
                 f"Bearer {KEY.upper()}"]
        with Server(api_key=KEY, access_log=1) as server:
            put(server, "hall", HALL)
            for headers in [{}] + [{"Authorization": value} for value in wrong]:
                for request in READS + CHANGES:
                    server.call(*request, headers).refused(401, "unauthorized")
            reply = server.post("/v1/route", ACROSS, {"Authorization": f"bearer  {KEY}"}).ok()
            self.assertEqual(reply["map_version"], 1)
            self.assertNotIn(KEY, server.log)

    def test_public_maps_can_be_read_but_not_changed(self):
        with Server(api_key=KEY, public_maps=1) as server:
            put(server, "hall", HALL)
            for request in CHANGES:
                server.call(*request).refused(401, "unauthorized")
            for request in READS:
                server.call(*request).ok()

    def test_other_users_cannot_read_the_database_password(self):
        url = "postgres://mazed:sesame@/maps?host=/nonexistent"
        with Server("--store", url, api_key=KEY) as server:
            server.get("/v1/maps", AUTHORIZED).refused(503, "store_unavailable")
            self.assertNotIn("sesame", Path(f"/proc/{server.process.pid}/cmdline").read_text())
            self.assertNotIn("sesame", server.log)


class Preconditions(unittest.TestCase):
    def test_if_none_match_keeps_a_map_from_being_replaced(self):
        only_new = AUTHORIZED | {"If-None-Match": "*"}
        with Server(api_key=KEY) as server:
            for version in 1, 3:
                created = server.call("PUT", "/v1/maps/hall", HALL, only_new)
                self.assertEqual((created.status, created.json["version"]), (201, version))
                for request in CHANGES:
                    server.call(*request, only_new).refused(412, "version_conflict")
                other = AUTHORIZED | {"If-None-Match": '"99"'}
                self.assertEqual(server.call("DELETE", "/v1/maps/hall", None, other).status, 204)


class Durability(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def start(self):
        return Server(api_key=KEY, folder=self.folder)

    def test_a_crash_loses_no_acknowledged_edit(self):
        acknowledged = []
        with self.start() as server:
            put(server, "log", {"grid": ["." * 1000] * 4})
        for row, count in enumerate([1, 20, 60]):
            with self.start() as server:
                wanted = len(acknowledged) + count
                editor = threading.Thread(target=edit_until_failure,
                                          args=(server, "log", row, acknowledged))
                editor.start()
                wait_until(lambda: len(acknowledged) >= wanted, "edits have been made")
                server.kill()
                editor.join()
        with self.start() as server:
            self.assertLessEqual(set(acknowledged), walls_of(server, "log"))

    def test_a_map_is_indexed_after_a_restart_without_a_query(self):
        with self.start() as server:
            put(server, "hall", HALL)
        with self.start() as server:
            wait_until(lambda: server.get("/v1/maps/hall", AUTHORIZED).ok()["indexed"], "indexed")
            self.assertEqual(server.post("/v1/route", ACROSS, AUTHORIZED).ok()["distance"], 3)

    def test_a_full_disk_refuses_changes_and_loses_nothing(self):
        noise = random.Random(1)
        large = {"grid": ["".join(noise.choices("#.<>^v", k=1000)) for _ in range(1000)]}
        with self.start() as server:
            put(server, "hall", HALL)
            pid, limit = server.process.pid, resource.RLIMIT_FSIZE
            usual = resource.prlimit(pid, limit)
            resource.prlimit(pid, limit, (150_000, usual[1]))
            reply = server.call("PUT", "/v1/maps/hall", large, AUTHORIZED)
            self.assertIn("full", reply.refused(503, "store_unavailable")["detail"])
            self.assertEqual(server.post("/v1/route", ACROSS, AUTHORIZED).ok()["map_version"], 1)
            resource.prlimit(pid, limit, usual)
            server.call("PATCH", "/v1/maps/hall", wall_at(1, 0), AUTHORIZED).ok()
        with self.start() as server:
            self.assertEqual(walls_of(server, "hall"), {(1, 0), (1, 1), (2, 1)})

    def test_a_second_process_on_the_file_is_refused(self):
        with self.start():
            second = subprocess.run([BINARY], cwd=self.folder, capture_output=True, text=True,
                                    env=environment(port=0, api_key=KEY), timeout=60)
        self.assertEqual(second.returncode, 1)
        self.assertIn("Another mazed", second.stderr)


if __name__ == "__main__":
    unittest.main()
