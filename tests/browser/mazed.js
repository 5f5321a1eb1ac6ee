// Starts the real program on a free port of the loopback address, with a store of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const KEY = "a-key-for-the-tests-alone";

/** @param {string} path from the repository's root */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function announcedUrl(output) {
  const said = [];
  for await (const line of createInterface(output)) {
    const url = line.match(/http:\/\/[\d.]+:\d+/);
    if (url) return url[0];
    said.push(line);
  }
  throw new Error(`mazed did not start: ${said.join("\n")}`);
}

export async function startMazed({ flags = [], key = KEY } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "mazed-"));
  const store = join(folder, "maps.db");
  const child = spawn(
    process.env.MAZED_BINARY ?? inRepository("build/mazed"),
    ["--host", "127.0.0.1", "--port", "0", "--store", store, ...flags],
    { env: key ? { MAZED_API_KEY: key } : {}, stdio: ["ignore", "ignore", "pipe"] },
  );
  const exited = once(child, "exit");
  const url = await announcedUrl(child.stderr);
  child.stderr.resume();
  return {
    url,
    store,
    send: (method, path, body, headers = {}) =>
      fetch(url + path, {
        method,
        headers: { Authorization: `Bearer ${KEY}`, ...headers },
        body: typeof body === "object" ? JSON.stringify(body) : body,
      }),
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
