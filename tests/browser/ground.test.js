import assert from "node:assert/strict";
import { inBrowser } from "./browser.js";

const OPEN = { grid: [".....", "....."], start: [0, 0], goal: [4, 0] };

inBrowser("shapes of ground, and plans", (it) => {
  it("a thin wall is painted, and taken away from its other side", async ({ app }) => {
    await app.open("Any grid", OPEN);
    await app.choose("Thin wall");
    await app.drag([1, 0]);
    assert.equal(await app.figure("distance"), "6");
    await app.select("#variant", "west");
    await app.drag([2, 0]);
    assert.deepEqual((await app.request()).grid, OPEN.grid);
  });

  it("hexagons are painted where they are drawn", async ({ app }) => {
    await app.open("Any grid", {
      grid: Array(3).fill("...."),
      diagonal: "always",
      start: [0, 0],
      goal: [3, 0],
    });
    for (const layout of ["odd-q", "even-q", "even-r", "odd-r"]) {
      await app.select("[name=layout]", layout);
      for (const [x, y] of [
        [1, 1],
        [2, 2],
      ])
        assert.equal(await app.describe([x, y]), `[${x}, ${y}] · open`);
    }
    await app.drag([1, 0], [2, 2]);
    assert.deepEqual((await app.request()).grid, [".#..", ".#..", "..#."]);
    assert.equal(await app.figure("distance"), "–");
  });

  it("floors are made, painted and joined", async ({ app, page }) => {
    await app.open("Any grid", OPEN);
    await app.press("New…");
    for (const [label, value] of Object.entries({ Columns: "5", Rows: "3", Floors: "2" }))
      await page.getByLabel(label).fill(value);
    await app.submit("Create");
    assert.equal(await app.figure("distance"), "6");
    await app.drag([4, 0], [7, 0]);
    assert.deepEqual(
      (await app.request()).floors.map(([row]) => row),
      ["....#", "##..."],
    );
    await app.choose("Portal");
    await app.drag([1, 0], [9, 2]);
    assert.equal(await app.figure("distance"), "2");
    await app.choose("Field");
    assert.equal(await app.describe([9, 2]), "[3, 2, 1] · open · distance 1");
  });

  it("a door opens for its own key", async ({ app, page }) => {
    await app.open("Any grid", { grid: ["....."], start: [1, 0], goal: [4, 0] });
    await app.choose("Door");
    await app.select("#variant", "b");
    await app.drag([3, 0]);
    assert.equal(await app.figure("distance"), "–");
    await app.choose("Key");
    await app.drag([0, 0]);
    assert.equal(await app.figure("distance"), "5");
    assert.equal(await page.textContent("#note"), "Keys picked up: b.");
  });

  it("a radius and a turn cost change the answer", async ({ app }) => {
    await app.open("Any grid", { ...OPEN, goal: [4, 1] });
    await app.set("Turn cost", "2.5");
    assert.deepEqual([await app.figure("distance"), await app.figure("turns")], ["7.5", "1"]);
    await app.set("Radius", "0.6");
    assert.equal(await app.figure("distance"), "–");
  });

  it("a path of moves is drawn as a path of cells", async ({ app }) => {
    const request = { ...OPEN, grid: ["..#..", "..#.."], portals: [{ from: [1, 1], to: [3, 1] }] };
    await app.open("Any grid", request);
    const cells = await app.picture();
    await app.select("[name=path]", "moves");
    assert.equal(await app.picture(), cells);
  });

  it("corners are drawn as cells, across a seam and from edge to edge", async ({ app }) => {
    const grid = [".#...", "a....", "#####"];
    const ground = { grid, legend: { a: { walls: ["west"] } }, wrap: "x" };
    for (const ends of [
      { start: [3, 0], goal: [0, 0] },
      { start: [0, 1], goal: [4, 1], block: [[0, 0]] },
    ]) {
      await app.open("Any grid", { ...ground, ...ends });
      const cells = await app.picture();
      await app.select("[name=path]", "corners");
      assert.equal(await app.picture(), cells);
    }
  });

  it("a fleet's moves are drawn from where snap put its starts", async ({ app }) => {
    const request = { grid: ["#....", "#####"], pairs: [[OPEN.start, OPEN.goal]], snap: 1 };
    await app.open("Any grid", OPEN);
    await app.choose("Fleet");
    await app.paste(request);
    const cells = await app.picture();
    await app.paste({ ...request, path: "moves" });
    assert.equal(await app.picture(), cells);
  });

  it("a tour takes stops", async ({ app, page }) => {
    await app.open("Any grid", OPEN);
    await app.choose("Tour");
    await app.choose("Stop");
    await app.drag([2, 1]);
    assert.deepEqual([await app.figure("distance"), await app.figure("stops")], ["10", "2"]);
    await page.getByLabel("End at the last stop").check();
    await app.shows("distance", "6");
  });

  it("a fleet takes movers, and plays to its last tick", async ({ app, page }) => {
    await app.open("Any grid", OPEN);
    await app.choose("Fleet");
    await app.choose("Mover");
    await app.drag([3, 0], [1, 0]);
    const [ticks, before] = [await app.figure("ticks"), await app.colourAt([4, 0], 0.22)];
    assert.equal(await app.figure("in all"), "8");
    await app.press("Play");
    await page.waitForFunction(() => document.querySelector("#progress").value === "1");
    await app.nextFrame();
    assert.equal(await page.textContent("#tick"), `tick ${ticks}`);
    assert.notEqual(await app.colourAt([4, 0], 0.22), before, "a mover stands on its goal");
    await app.drag([1, 0]);
    assert.deepEqual((await app.request()).pairs, [[OPEN.start, OPEN.goal]]);
  });
});
