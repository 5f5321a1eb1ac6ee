// Compiled by types.test.js, beside the types that openapi-typescript makes.
import type { components, paths } from "./mazed.js";

type Schemas = components["schemas"];
type RouteCall = paths["/v1/route"]["post"];

async function route(request: RouteCall["requestBody"]["content"]["application/json"]) {
  const response = await fetch("/v1/route", { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) throw new Error(((await response.json()) as Schemas["Problem"]).detail);
  return (await response.json()) as RouteCall["responses"][200]["content"]["application/json"];
}

const reply = await route({
  grid: [".~."],
  legend: { "~": 5 },
  start: [0, 0],
  goal: { x: 2, y: 0 },
});
export const distance: number | null = reply.distance;
export const width: number = reply.stats.width;

// @ts-expect-error: no such rule
await route({ grid: [".."], start: [0, 0], goal: [1, 0], diagonal: "sometimes" });
// @ts-expect-error: a route needs a start
await route({ grid: [".."], goal: [1, 0] });
