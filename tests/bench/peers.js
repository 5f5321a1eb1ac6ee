// node peers.js PEER < JOB times a JavaScript pathfinder, and writes what stopwatch.c does.
import { readFileSync } from "node:fs";

import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

/** @typedef {[number, number, number, number]} Pair The x and y of a start, then of its goal. */
/** @typedef {{width: number, height: number, diagonal: boolean, walls: Uint8Array}} Ground */
/** @typedef {{reset?: () => void, find: (pair: Pair) => number}} Finder */

const HEAD_SIZE = 10;

/** @returns {{ground: Ground, pairs: Pair[]}} */
function readJob() {
  const bytes = new Uint8Array(readFileSync(0));
  const numbers = new Int32Array(bytes.buffer, 0, Math.floor(bytes.length / 4));
  const [width, height, diagonal, , count] = numbers;
  const point = (/** @type {number} */ i) => numbers.subarray(HEAD_SIZE + 2 * i).slice(0, 2);
  const walls = bytes.subarray(-width * height).map((cell) => Number(cell === "#".charCodeAt(0)));
  return {
    ground: { width, height, diagonal: diagonal === 1, walls },
    pairs: Array.from({ length: count }, (_, i) => [...point(i), ...point(count + i)]),
  };
}

/**
 * Its exact finders. Each search spoils the grid, and mending that is left off the clock.
 * @param {Ground} ground
 * @returns {Finder[]}
 */
function pathFinding({ width, height, diagonal, walls }) {
  const rows = Array.from({ length: height }, (_, y) => walls.subarray(y * width, (y + 1) * width));
  const grid = new PF.Grid(width, height, rows);
  const options = {
    diagonalMovement: PF.DiagonalMovement[diagonal ? "OnlyWhenNoObstacles" : "Never"],
    heuristic: PF.Heuristic[diagonal ? "octile" : "manhattan"],
  };
  const reset = () => {
    for (const row of grid.nodes) {
      for (const node of row) {
        node.opened = node.closed = false;
        node.h = node.parent = undefined;
      }
    }
  };
  const kinds = [PF.JumpPointFinder, PF.AStarFinder, ...(diagonal ? [] : [PF.BreadthFirstFinder])];
  return kinds.map((Kind) => {
    const finder = new Kind(options);
    const find = (/** @type {Pair} */ pair) => {
      const path = finder.findPath(...pair, grid);
      return path.length ? PF.Util.pathLength(path) : Infinity;
    };
    return { reset, find };
  });
}

/**
 * @param {Ground} ground
 * @returns {Finder[]}
 */
function l1PathFinder({ width, height, walls }) {
  const planner = createPlanner(ndarray(walls, [width, height], [1, width]));
  return [{ find: (pair) => planner.search(...pair, []) }];
}

const now = () => performance.now() / 1000;

/**
 * By the rule of rounds() in timing.py, but for longer, so that the JIT compiler has its turn.
 * @param {Finder} finder
 * @param {Pair[]} pairs
 * @returns {{seconds: number, distances: number[]}}
 */
function time({ reset, find }, pairs) {
  const best = { seconds: Infinity, distances: [] };
  const began = now();
  for (let rounds = 0; now() - began < (rounds < 5 ? 0.5 : 0.06); rounds++) {
    let seconds = 0;
    try {
      best.distances = pairs.map((pair) => {
        reset?.();
        const before = now();
        const distance = find(pair);
        seconds += now() - before;
        return distance;
      });
    } catch (error) {
      if (error instanceof RangeError) break; // jump point search recurses once for each cell
      throw error;
    }
    best.seconds = Math.min(best.seconds, seconds);
  }
  return best;
}

const { ground, pairs } = readJob();
const began = now();
const finders = { "PathFinding.js": pathFinding, "l1-path-finder": l1PathFinder }[process.argv[2]](
  ground,
);
const setUp = now() - began;
const [best] = finders.map((finder) => time(finder, pairs)).sort((a, b) => a.seconds - b.seconds);
process.stdout.write(
  new Uint8Array(Float64Array.of(best.seconds, setUp, ...best.distances).buffer),
);
