// Has the server read a draft's text, and answer its question.
/** @import { Draft, Outcome, Reply, Request } from "../../types.js" */
import { call, callJson, problemOf } from "./client.js";
import { briefRequest, fetchMap, following, hasUnsavedChanges, inlineMap } from "./stored.js";

/** @typedef {Outcome & { drawn?: Reply }} Answer `drawn` is for the board, in place of `reply` */

/** How often to ask again when a stored map changes between our look at it and the answer. */
const MAX_TRIES = 3;

/**
 * Typed text is sent as it stands, so that an error's line is the line that the user sees.
 * @param {Draft} draft
 */
export function callFor(draft) {
  const { endpoint, text, request, stored } = draft;
  const explain = endpoint === "duel-maze" && request?.explain === undefined;
  return {
    path: explain ? `${endpoint}?explain=true` : endpoint,
    body: text ?? JSON.stringify(briefRequest(draft)),
    keyed: stored !== undefined && (text?.includes('"map"') ?? !hasUnsavedChanges(draft)),
  };
}

/**
 * @param {string} endpoint
 * @param {BodyInit} body text, or files
 * @param {AbortSignal} signal
 * @param {Record<string, string>} options of a file's reader
 * @returns {Promise<Request>} the JSON request that the body amounts to
 */
export function readBody(endpoint, body, signal, options = {}) {
  const query = new URLSearchParams({ ...options, format: "request" });
  return callJson("POST", `${endpoint}?${query}`, { body, keyed: true, signal });
}

/**
 * @param {Draft} draft one with text
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
async function readText(draft, signal) {
  const { endpoint, text = "" } = draft;
  const request = await readBody(endpoint, text, signal).catch((error) => {
    if (problemOf(error).code !== "missing_field" || endpoint !== "route") throw error;
    // A ground with no ends is drawn all the same, so that they can be put on it.
    return readBody("regions", text, signal).catch(() => Promise.reject(error));
  });
  if (typeof request.map !== "string") return { ...draft, request };
  const stored = await fetchMap(request.map, draft.stored, signal);
  const whole = inlineMap(stored, request);
  const paints = request.cells || request.walls;
  return {
    ...draft,
    stored,
    request: paints ? await readBody(endpoint, JSON.stringify(whole), signal) : whole,
  };
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>} with its text read, and on the newest version of the map that it names
 */
async function bringUpToDate(draft, signal) {
  const { stored, request } = draft;
  const namesMap = stored && request && callFor(draft).keyed;
  const newest = namesMap ? await fetchMap(stored.name, stored, signal) : stored;
  const isReread = draft.text !== undefined && newest !== stored;
  const current = isReread ? { ...draft, request: undefined } : following(draft, newest);
  return current.request ? current : readText(current, signal);
}

/**
 * @param {Draft} draft
 * @param {boolean} judged whether to get the judge's output too
 * @param {AbortSignal} signal
 * @returns {Promise<Answer & { reply: Reply }>}
 */
async function answer(draft, judged, signal) {
  const { path, ...sent } = callFor(draft);
  const began = performance.now();
  const reply = await callJson("POST", path, { ...sent, signal });
  const roundTripMs = performance.now() - began;
  // Two corners on opposite edges may be a step across the seam, or a run along the whole row.
  if (draft.request?.wrap && draft.request.path === "corners") {
    const body = JSON.stringify({ ...briefRequest(draft), path: "cells" });
    const keyed = draft.stored !== undefined && !hasUnsavedChanges(draft);
    return { reply, roundTripMs, drawn: await callJson("POST", path, { body, keyed, signal }) };
  }
  if (!judged) return { reply, roundTripMs };
  const output = await call("POST", `${draft.endpoint}?format=text`, { ...sent, signal });
  return { reply, roundTripMs, output: await output.text() };
}

/**
 * @param {Draft} asked
 * @param {boolean} judged
 * @param {AbortSignal} signal
 * @returns {Promise<{ asked: Draft, draft: Draft, outcome: Answer }>} `draft` is the one answered
 */
export async function solve(asked, judged, signal) {
  let draft = asked;
  try {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      draft = await bringUpToDate(draft, signal);
      const outcome = await answer(draft, judged, signal);
      const version = outcome.reply.map_version;
      if (version === undefined || version === draft.stored?.version)
        return { asked, draft, outcome };
    }
    const detail = "Someone is changing this map faster than it can be shown. Try again.";
    return { asked, draft, outcome: { problem: { title: "The map keeps changing", detail } } };
  } catch (error) {
    return { asked, draft, outcome: { problem: problemOf(error) } };
  }
}
