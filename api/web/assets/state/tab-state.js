// The work on one tab: its document, that document's history, and the newest answer.
/** @import { Draft, Kind, Request, Scene, StoredMap, Tool } from "../../types.js" */
/** @import { Answer } from "../request/solve.js" */
import { buildScene } from "../board/scene.js";
import { panTool } from "../kinds/tools.js";
import { onNewGround, rephrase } from "../request/questions.js";
import { solve } from "../request/solve.js";
import { following } from "../request/stored.js";
import { History } from "./history.js";
import { LatestJob } from "./latest-job.js";

export class TabState {
  /** @type {Answer} */
  outcome = {};
  /** Counts the user's changes to the document. */
  revision = 0;
  /** @type {History<Draft>} */
  history;
  /** @type {StoredMap | undefined} the one that the last answer was about */
  #newestMap;
  /** @type {Scene | undefined} */
  #scene;
  #toolName = "";
  #variant = "";
  #loading = new AbortController();
  /** @type {LatestJob<Awaited<ReturnType<typeof solve>>>} */
  #solver = new LatestJob(({ asked, draft, outcome }) => {
    if (asked === this.draft) this.history.amend(draft);
    if (outcome.reply?.map_version) this.#newestMap = draft.stored;
    this.outcome = outcome;
    this.#changed();
  });
  #notify;

  /**
   * @param {Kind} kind
   * @param {() => void} notify called after every change
   */
  constructor(kind, notify) {
    this.kind = kind;
    this.history = new History([this.example]);
    this.#notify = notify;
  }

  /** @returns {Draft} */
  get example() {
    return { endpoint: this.kind.endpoints[0], request: this.kind.example };
  }

  get draft() {
    return this.history.present;
  }

  /** The present draft, or the last before it if the server has not read its text. */
  get lastRead() {
    return this.history.past.findLast(({ request }) => request) ?? this.draft;
  }

  get busy() {
    return this.#solver.busy;
  }

  get scene() {
    const { reply, drawn = reply } = this.outcome;
    return (this.#scene ??= buildScene(this.kind, this.lastRead, drawn));
  }

  get tools() {
    return [...this.kind.tools(this.draft.endpoint), panTool];
  }

  get tool() {
    const { tools } = this;
    return tools.find(({ name }) => name === this.#toolName) ?? tools[0];
  }

  get variant() {
    const { variants = [""] } = this.tool;
    return variants.includes(this.#variant) ? this.#variant : variants[0];
  }

  /**
   * @param {Tool} tool
   * @param {string} variant
   */
  take(tool, variant = this.#variant) {
    this.#toolName = tool.name;
    this.#variant = variant;
    this.#notify();
  }

  /** @param {number} steps negative to undo, positive to redo */
  travel(steps) {
    if (!this.history.canGo(steps)) return;
    this.history.go(steps);
    this.#revise({ afresh: true });
  }

  /** @param {Draft} draft one that no earlier answer applies to */
  load(draft) {
    this.history.record(draft);
    this.#revise({ afresh: true });
  }

  /**
   * Loads what a slow job makes, unless the user has gone on to other work here meanwhile.
   * @param {(signal: AbortSignal) => Promise<Draft>} job
   * @param {AbortSignal} [cancel]
   */
  async loadLater(job, cancel) {
    this.#loading.abort();
    this.#loading = new AbortController();
    const signal = AbortSignal.any([this.#loading.signal, ...(cancel ? [cancel] : [])]);
    try {
      const draft = await job(signal);
      if (!signal.aborted) this.load(draft);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /**
   * @param {Request} fresh a ground with its ends, for the first of the kind's endpoints
   * @returns {Draft} the present question about it
   */
  draftOn(fresh) {
    return onNewGround(this.lastRead, this.kind.endpoints[0], fresh);
  }

  /**
   * @param {Request} request a change of that of `gesture.base`; that one itself takes the change back
   * @param {{ base: Draft }} gesture all its edits make one step of the history
   */
  edit(request, gesture = { base: this.draft }) {
    const { base } = gesture;
    if (request !== base.request)
      this.history.record({ ...base, request, text: undefined }, gesture);
    else if (!this.history.retract(gesture)) return;
    this.#revise({ afresh: false });
  }

  /**
   * @param {string} text
   * @param {boolean} isNew whether it replaces all the text, and so has no tie to a stored map
   * @param {object} [gesture] the run of keystrokes that it is part of
   */
  type(text, isNew, gesture) {
    const { endpoint, stored, aside } = this.draft;
    // Only a route finds its own ends in a map that is not JSON.
    const asked = /^\s*(\{|$)/.test(text) ? endpoint : this.kind.endpoints[0];
    this.history.record({ endpoint: asked, text, ...(!isNew && { stored, aside }) }, gesture);
    this.#revise({ afresh: true });
  }

  /** @param {string} endpoint another question about the same ground */
  ask(endpoint) {
    this.load(rephrase(this.draft, endpoint));
  }

  /**
   * Tells every step of the history that came from a map what has become of it.
   * @param {string | undefined} name
   * @param {StoredMap | undefined} stored none if it was deleted
   * @param {Draft} [saved] the step that was stored, wherever it came from
   */
  relink(name, stored, saved) {
    this.history.amendAll((draft) => {
      const isLinked = draft === saved || (name !== undefined && draft.stored?.name === name);
      return isLinked ? { ...draft, stored, text: draft.request ? undefined : draft.text } : draft;
    });
    this.#revise({ afresh: true });
  }

  solve() {
    const { draft, kind } = this;
    this.#solver.run((signal) => solve(draft, kind.judged ?? false, signal));
    this.#changed();
  }

  /** @param {{ afresh: boolean }} how whether to drop the last answer, or show it until the next */
  #revise({ afresh }) {
    this.revision++;
    this.#loading.abort();
    this.history.amend(following(this.draft, this.#newestMap));
    if (afresh) this.outcome = {};
    this.solve();
    if (afresh) this.#solver.hurry();
  }

  #changed() {
    this.#scene = undefined;
    this.#notify();
  }
}
