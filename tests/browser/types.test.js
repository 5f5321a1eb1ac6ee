import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inRepository } from "./mazed.js";

test("the generated TypeScript types compile with a typed call", async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), "mazed-"));
  t.after(() => rm(cwd, { recursive: true }));
  const run = (tool, ...options) => {
    const done = spawnSync(inRepository(`node_modules/.bin/${tool}`), options, {
      cwd,
      encoding: "utf8",
    });
    assert.equal(done.status, 0, done.stdout + done.stderr);
  };
  await copyFile(inRepository("tests/browser/typed-call.ts"), join(cwd, "call.ts"));
  run("openapi-typescript", inRepository("api/web/openapi.json"), "-o", "mazed.d.ts");
  run("tsc", "--strict", "--noEmit", "--target", "es2022", "--module", "preserve", "call.ts");
});
