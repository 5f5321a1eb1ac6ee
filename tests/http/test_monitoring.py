"""The metrics and the access log."""

import json
import unittest

from support import AUTHORIZED, KEY, Server, encode, wait_until
from wire import CORN, TINY, Wire, request


class Metrics(unittest.TestCase):
    def test_requests_are_counted_by_endpoint_and_status(self):
        with Server(threads=1, max_memory="64M") as server:
            for body in TINY, TINY, {}:
                server.post(CORN, body)
            for series, value in (
                    (f'mazed_requests_total{{endpoint="{CORN}",status="200"}}', 2),
                    (f'mazed_requests_total{{endpoint="{CORN}",status="422"}}', 1),
                    (f'mazed_request_duration_seconds_bucket{{endpoint="{CORN}",le="+Inf"}}', 3),
                    (f'mazed_request_duration_seconds_count{{endpoint="{CORN}"}}', 3),
                    ("mazed_memory_limit_bytes", 64 << 20)):
                self.assertEqual(server.metric(series), value, series)

    def test_clients_cannot_add_labels(self):
        with Server(threads=1) as server:
            for number in range(5):
                server.get(f"/made-up-{number}")
                server.get(f"/v1/maps/made-up-{number}")
            self.assertNotIn(b"made-up", server.get("/metrics").body)
            unknown = server.metric('mazed_requests_total{endpoint="other",status="404"}')
            self.assertEqual(unknown, 5)


class AccessLog(unittest.TestCase):
    def records(self, server, count):
        wait_until(lambda: server.log.count("}\n") == count, "the requests are logged")
        return [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]

    def test_one_json_line_for_each_request_and_never_the_key(self):
        with Server("--access-log", threads=1, api_key=KEY) as server:
            reply = server.post(CORN, TINY, AUTHORIZED | {"X-Request-Id": "job-7"})
            (record,) = self.records(server, 1)
            self.assertNotIn(KEY, server.log)
        self.assertRegex(record.pop("time"), r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        self.assertGreaterEqual(record.pop("duration_ms"), 0)
        self.assertEqual(record, {"method": "POST", "path": CORN, "status": 200,
                                  "request_id": "job-7", "bytes_in": len(encode(TINY)),
                                  "bytes_out": len(reply.body)})

    def test_a_path_stays_text(self):
        path = "/%22%5C%0A%FF%25"
        with Server(access_log=1) as server, Wire(server.port, request(path)):
            (record,) = self.records(server, 1)
        self.assertEqual((record["path"], record["code"]), (path, "not_found"))

    def test_is_off_by_default(self):
        with Server(threads=1) as server:
            server.post(CORN, {})
            server.get("/healthz")
            self.assertEqual(len(server.log.splitlines()), 1)


if __name__ == "__main__":
    unittest.main()
