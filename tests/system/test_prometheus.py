"""Prometheus's own checker reads /metrics."""

import unittest

from support import Server, run


class Prometheus(unittest.TestCase):
    def test_promtool_accepts_the_metrics(self):
        with Server() as server:
            server.post("/v1/corn-maze", {"grid": ["@="]}).ok()
            server.get('/"odd\\path').refused(404, "not_found")
            server.get("/v1/maps/yard").refused(403, "forbidden")
            text = server.get("/metrics").body.decode()
        self.assertIn("_bucket{", text)
        self.assertEqual(run("promtool", "check", "metrics", input=text), "")


if __name__ == "__main__":
    unittest.main()
