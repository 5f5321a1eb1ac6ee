// For each error code, a way to draw it from a fresh server, and the settings that server needs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";

const MEBIBYTE = 1 << 20;
const MAP = "/v1/maps/level-1";
const ROUTE = { grid: ["...", "..."], start: [0, 0], goal: [2, 1] };
const WALL = { cells: [{ at: [1, 0], set: "wall" }] };

const LOCK_STORE = `import sqlite3, sys
store = sqlite3.connect(sys.argv[1], timeout=60)
store.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()`;

const post = (endpoint, body) => (mazed) => mazed.send("POST", `/v1/${endpoint}`, body);

const editMap = (edit, headers) => async (mazed) => {
  await mazed.send("PUT", MAP, { grid: ["..."] });
  await mazed.send("PUT", MAP, { grid: ["..."] });
  return mazed.send("PATCH", MAP, edit, headers);
};

async function uploadBesideUnfinishedOnes(mazed) {
  const body = " ".repeat(3 * MEBIBYTE);
  for (;;) {
    const options = { method: "POST", headers: { "Content-Length": body.length + 1 } };
    // It ends, in an error, when the server stops.
    const unfinished = request(`${mazed.url}/v1/route`, options).on("error", () => {});
    await new Promise((sent) => unfinished.write(body, sent));
    const response = await mazed.send("POST", "/v1/route", body);
    if (response.status === 503) return response;
  }
}

async function writeToLockedStore(mazed) {
  const locker = spawn("python3", ["-c", LOCK_STORE, mazed.store]);
  await once(locker.stdout, "data");
  return mazed.send("PUT", MAP, { grid: ["..."] }).finally(() => locker.stdin.end());
}

export const REFUSALS = {
  malformed_json: [post("route", '{"grid": ["..."] "start": [0, 0]}')],
  malformed_text: [post("corn-maze", "3 3\n@.=\n...\n")],
  empty_body: [post("route", "")],
  bad_request: [(mazed) => mazed.send("GET", "/v1/maps/a%00b")],
  unauthorized: [(mazed) => fetch(mazed.url + MAP)],
  forbidden: [(mazed) => mazed.send("GET", MAP), { key: null }],
  not_found: [post("rout", ROUTE)],
  map_not_found: [(mazed) => mazed.send("GET", MAP)],
  method_not_allowed: [(mazed) => mazed.send("GET", "/v1/route")],
  would_disconnect: [editMap({ ...WALL, keep_connected: { starts: [[0, 0]], goals: [[2, 0]] } })],
  version_conflict: [editMap(WALL, { "If-Match": '"1"' })],
  too_large: [post("route", " ".repeat(2000)), { flags: ["--max-body", "1024"] }],
  unknown_field: [post("route", { ...ROUTE, diagonals: "always" })],
  missing_field: [post("route", { ...ROUTE, start: undefined })],
  invalid_value: [post("route", { ...ROUTE, diagonal: "sometimes" })],
  invalid_grid: [post("route", { ...ROUTE, grid: ["...", ".?."] })],
  out_of_bounds: [post("route", { ...ROUTE, goal: [3, 1] })],
  time_limit: [
    post("field", {
      grid: Array(2000).fill(".~".repeat(1000)),
      legend: { "~": 3 },
      goals: [[0, 0]],
    }),
    { flags: ["--time-limit", "0.001"] },
  ],
  overloaded: [uploadBesideUnfinishedOnes, { flags: ["--max-memory", String(8 * MEBIBYTE)] }],
  store_unavailable: [writeToLockedStore],
};
