// The binary maze's tab.
/** @import { Kind, Point, Request } from "../types.js" */
import { judgePoints } from "./typed-text.js";
import { unknownLook } from "./looks.js";
import { cellAt, fieldMarkers, pointsOf, samePoint, withCell } from "./request.js";
import { brush } from "./tools.js";

/**
 * @param {Request} request
 * @param {Point} at
 */
function flip(request, at) {
  return withCell(request, at, String(cellAt(request, at)) === "1" ? "0" : "1");
}

/**
 * @param {Request} request
 * @param {Point} at
 * @returns {Request}
 */
function toggleQuery(request, at) {
  const before = pointsOf(request.queries);
  const others = before.filter((query) => !samePoint(query, at));
  return { ...request, queries: others.length < before.length ? others : [...others, at] };
}

/** @type {Kind} */
export const binaryMaze = {
  title: "Binary maze",
  rules: [
    "You may only step from a 0 to a 1 or from a 1 to a 0, so equal neighbours make a fence.",
    "Each query counts the cells that can be reached from it.",
  ],
  endpoints: ["binary-maze"],
  example: {
    grid: [
      "010110100101101010",
      "101001011010010101",
      "010110100101101010",
      "101001010101010101",
      "010110101010101010",
      "101010101010010101",
      "010101010101101010",
      "010110101010010101",
      "101001010101011010",
      "010110010101010101",
      "101001101010101010",
      "010110010101010101",
    ],
    queries: [[5, 1], [2, 9], [15, 2]],
    start: [1, 1],
    goal: [16, 10],
  },
  tools: [
    brush("Flip", "one", () => flip),
    {
      name: "Query",
      swatch: "query",
      begin: (request, at) => ({ carries: false, reach: () => toggleQuery(request, at) }),
    },
  ],
  fenced: true,
  looks: () => (cell) => {
    const text = String(cell);
    if (text !== "0" && text !== "1") return unknownLook(cell);
    return { name: text, fill: text === "1" ? "one" : "floor", text };
  },
  markers: (request) => [
    ...fieldMarkers(request, "queries", "query"),
    ...fieldMarkers(request, "start", "start"),
    ...fieldMarkers(request, "goal", "goal"),
  ],
  readJudgeNumbers: (numbers) => ({ queries: judgePoints(numbers) }),
};
