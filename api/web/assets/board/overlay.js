// Turns a reply into the board's cells.
/** @import { Overlay, Point, Reply, Request, Search, Trail } from "../../types.js" */
import { endsOf } from "../request/ends.js";
import { groundOf } from "../request/ground.js";
import { fieldsOf, listOf } from "../request/values.js";
import { keypadStep } from "./lattice.js";

/**
 * @param {Request} request
 * @param {Point[]} cells
 * @param {Iterable<number>} jumps
 * @returns {Trail}
 */
function trailOf(request, cells, jumps) {
  const { floorWidth, height } = groundOf(request);
  const wraps = ["x", "y"].map((axis) => request.wrap === axis || request.wrap === "both");
  /** @param {number} i */
  const crossesSeam = (i) =>
    [floorWidth, height].some(
      (side, axis) => wraps[axis] && Math.abs(cells[i + 1][axis] - cells[i][axis]) === side - 1,
    );
  const steps = request.wrap ? [...cells.slice(1).keys()] : [];
  return { cells, jumps: new Set(jumps), seams: new Set(steps.filter(crossesSeam)) };
}

/**
 * @param {Request} request
 * @param {Point[]} landmarks the start, and both ends of each jump
 * @param {string} moves
 * @param {number[]} jumpsAt the index among the landmarks of each jump's entrance
 */
function trailOfMoves(request, landmarks, moves, jumpsAt = []) {
  const { floorWidth, height, pitch } = groundOf(request);
  const cells = landmarks.slice(0, 1);
  /** @type {number[]} */
  const jumps = [];
  for (const move of cells.length ? moves : "") {
    const [x, y] = cells[cells.length - 1];
    const [dx, dy] = keypadStep(Number(move));
    const column = x % pitch;
    if (move === "J") {
      cells.push(landmarks[jumpsAt[jumps.length] + 1]);
      jumps.push(cells.length - 2);
    } else
      cells.push([
        x - column + ((column + dx + floorWidth) % floorWidth),
        (y + dy + height) % height,
      ]);
  }
  return trailOf(request, cells, jumps);
}

/**
 * @param {Request} request
 * @param {Search} search
 */
function trailOfSearch(request, { path, jumps = [], moves }) {
  const cells = groundOf(request).cellsOf(path);
  return typeof moves === "string"
    ? trailOfMoves(request, cells, moves, jumps)
    : trailOf(request, cells, jumps);
}

/**
 * @param {Request} request
 * @param {Reply} reply
 * @returns {Trail[]} one for each mover, with a cell for each tick
 */
function fleetTrails(request, reply) {
  const { paths = [], moves } = reply;
  const ground = groundOf(request);
  if (Array.isArray(moves)) {
    const moved = new Map(
      listOf(fieldsOf(reply).snapped)
        .map(fieldsOf)
        .map(({ from, to }) => [`${ground.cellOf(from)}`, to]),
    );
    const starts = endsOf("fleet", request).starts.map(
      (start) => moved.get(`${ground.cellOf(start)}`) ?? start,
    );
    return moves.map((ticks, i) => trailOfMoves(request, ground.cellsOf([starts[i]]), ticks));
  }
  const portals = new Set(
    ground.portals.flatMap(({ from, to }) => [`${from} ${to}`, `${to} ${from}`]),
  );
  return paths.map((path) => {
    const cells = ground.cellsOf(path);
    const steps = portals.size ? [...cells.keys()] : [];
    return trailOf(
      request,
      cells,
      steps.filter((i) => portals.has(`${cells[i]} ${cells[i + 1]}`)),
    );
  });
}

/**
 * @param {Request} request
 * @param {Reply | undefined} reply
 * @returns {Overlay}
 */
export function overlayOf(request, reply) {
  const ground = groundOf(request);
  const { width, height, floors = 1 } = reply?.stats ?? {};
  // The reply is the newest, which may be for the request before.
  const fits =
    width === ground.floorWidth && height === ground.height && floors === ground.floorCount;
  if (!reply || !fits) return { trails: [], picked: [], duels: [] };
  /** @type {(table: any, gap: unknown) => any} */
  const joined = (table, gap) =>
    table && ground.joinFloors(reply.stats.floors ? table : [table], gap);
  const searches = reply.legs ?? [reply];
  const trails = request.pairs
    ? fleetTrails(request, reply)
    : searches.map((search) => trailOfSearch(request, search));
  return {
    trails: trails.filter(({ cells }) => cells.length > 0),
    picked: ground.cellsOf(reply.cells ?? reply.broken),
    duels: reply.rivals?.map(({ at }) => at) ?? [],
    distances: joined(reply.distances, null),
    labels: joined(reply.labels, null),
    flow: joined(reply.flow, "-"),
    sizes: reply.sizes,
    order: reply.order,
  };
}
