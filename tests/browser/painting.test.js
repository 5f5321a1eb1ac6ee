import assert from "node:assert/strict";
import { inChromium } from "./chromium.js";

const ends = { start: [0, 0], goal: [4, 0] };

/** On each, a wall at [2, 0] lengthens the way from 4 steps to 6. */
const DETOURS = {
  "Corn maze": { grid: ["@...=", "....."] },
  "Portal maze": { grid: [".....", "....."], ...ends },
  "Duel maze": { grid: ["S000E", "00000"] },
  "Binary maze": { grid: ["01010", "10101"], ...ends },
  "Any grid": { grid: [".....", "....."], ...ends },
};

inChromium("painting", (it) => {
  for (const [tab, request] of Object.entries(DETOURS)) {
    it(`${tab} opens solved, and a painted wall changes the distance`, async ({ app, page }) => {
      await app.open(tab);
      assert.ok(Number(await app.figure("distance")) > 0);
      assert.equal(await page.locator("#rules p").count(), 2);
      await app.paste(request);
      assert.equal(await app.figure("distance"), "4");
      await app.drag([2, 0]);
      assert.equal(await app.figure("distance"), "6");
      await app.press("Undo");
      assert.equal(await app.figure("distance"), "4");
    });

    it(`${tab} generates a maze`, async ({ app, page }) => {
      await app.open(tab);
      await app.press("Generate…");
      await page.getByLabel("Width").fill("33");
      await page.getByLabel("Seed").fill("1");
      await app.press("Generate");
      await page.locator("#generator").waitFor({ state: "hidden" });
      await app.settle();
      assert.equal(await app.figure("grid"), "33×27");
    });
  }

  it("a dragged start leaves the cells that it crosses as they were", async ({ app }) => {
    await app.open("Corn maze", { grid: ["@#..="] });
    await app.drag([0, 0], [1, 0], [2, 0]);
    assert.deepEqual((await app.request()).grid, [".#@.="]);
    assert.equal(await app.figure("distance"), "2");
  });

  it("a quick stroke leaves no gap, and spares the start and exit", async ({ app }) => {
    await app.open("Corn maze", { grid: [".@.=."] });
    await app.drag([0, 0], [4, 0]);
    assert.deepEqual((await app.request()).grid, ["#@#=#"]);
  });

  it("a slide is made by a drag, and erased at both ends", async ({ app }) => {
    await app.open("Corn maze", { grid: ["@.#.="] });
    await app.choose("Slide");
    await app.drag([1, 0], [3, 0]);
    assert.equal(await app.figure("distance"), "2");
    await app.choose("Erase");
    await app.drag([3, 0]);
    assert.deepEqual((await app.request()).grid, ["@.#.="]);
  });

  it("a portal is made by two clicks", async ({ app }) => {
    await app.open("Portal maze", { grid: ["..*.."], goal: [4, 0] });
    await app.choose("Portal");
    await app.drag([1, 0]);
    await app.drag([3, 0]);
    assert.deepEqual((await app.request()).portals, [{ from: [1, 0], to: [3, 0] }]);
    assert.equal(await app.figure("jump"), "1");
  });

  it("painted rivals duel", async ({ app }) => {
    await app.open("Duel maze", DETOURS["Duel maze"]);
    await app.choose("Rival +1");
    await app.drag([3, 1]);
    await app.drag([3, 1]);
    assert.equal(await app.figure("duels"), "2");
  });

  it("terrain is painted in the grid's own terms", async ({ app }) => {
    await app.open("Any grid");
    await app.choose("Mud ×5");
    for (const ground of [
      { grid: ["     "] },
      { grid: [[0, 0, 0, 0, 0]] },
      { grid: ["~~~~~"], legend: { "~": "open" } },
      { grid: ["11111"], legend: "costs" },
      { grid: ["abcde"], legend: { default: 1 } },
    ]) {
      await app.paste({ ...ground, ...ends });
      await app.drag([2, 0]);
      assert.equal(await app.figure("distance"), "8", JSON.stringify(ground));
    }
  });

  it("each question about a grid has its own answer and picture", async ({ app }) => {
    await app.open("Any grid", { grid: [".....#.", "..#..#."], ...ends });
    const pictures = new Set();
    for (const [question, figure, value] of [
      ["Field", "farthest", "5"],
      ["Regions", "regions", "2"],
      ["Chokepoints", "chokepoints", "3"],
      ["Route", "distance", "4"],
    ]) {
      await app.choose(question);
      assert.equal(await app.figure(figure), value);
      pictures.add(await app.picture());
    }
    assert.equal(pictures.size, 4);
  });

  it("options go into the request", async ({ app, page }) => {
    await app.open("Any grid", { grid: ["..", ".."], start: [0, 0], goal: [1, 1] });
    await page.getByLabel("Diagonals").selectOption("always");
    await page.getByLabel("Fewest turns").check();
    await app.settle();
    assert.deepEqual([await app.figure("distance"), await app.figure("turns")], ["1.41", "0"]);
  });

  it("the walker sets off, and is gone at the end", async ({ app, page }) => {
    await page.clock.install();
    await app.open("Corn maze");
    const canvas = page.locator("#canvas");
    const pictureAfter = async (ms) => {
      await page.clock.runFor(ms);
      return canvas.evaluate((element) => element.toDataURL());
    };
    await page.clock.pauseAt(Date.now() + 3600e3);
    const still = await pictureAfter(50);
    await page.locator("#replay").dispatchEvent("click");
    assert.notEqual(await pictureAfter(300), still);
    await page.clock.fastForward(20000);
    assert.equal(await pictureAfter(50), still);
  });

  it("a late reply does not overwrite a newer one", async ({ app, page }) => {
    await app.open("Corn maze");
    // Holds back the next reply, whatever the page does to abort it.
    await page.evaluate(() => {
      const realFetch = window.fetch;
      window.fetch = async (url, { method, body }) => {
        window.fetch = realFetch;
        const reply = await (await realFetch(url, { method, body })).json();
        await new Promise((resolve) => (window.releaseReply = resolve));
        return { ok: true, json: async () => reply };
      };
    });
    await page.fill("#request", '{"grid": ["@=..."]}');
    await page.waitForFunction(() => window.releaseReply);
    await app.paste({ grid: ["@...="] });
    await page.evaluate(() => window.releaseReply());
    await app.settle();
    assert.equal(await app.figure("distance"), "4");
  });
});
