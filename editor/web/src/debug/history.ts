import type { Span } from "../generated/live";
import type { ShapeNode } from "./protocol";
import { ancestors, type Compiled, isAction, isEntry, nodeOf, type Outcome, outcomeOf } from "./protocol";
import { fullLabelOf, plain } from "./words";

/** A variable that changes in more ticks running than this is a counter, and is listed only beside other changes. */
const RESTLESS = 3;

/** Something worth pointing out in a frame. */
export interface Change {
  kind: "flip" | "halt" | "start" | "variable" | "life";
  subject: string;
  text: string;
  /** A node's. */
  key?: string;
  tone?: Outcome;
}

/** A span with what changed at its first frame, and the status of each node in it, by key. */
export interface Moment extends Span {
  changes: Change[];
  statuses: ReadonlyMap<string, Outcome>;
}

/** An agent's timeline, from a game or from a file. */
export interface Past {
  moments: readonly Moment[];
  shapes: ReadonlyMap<number, Compiled>;
  /** How many frames are kept. */
  kept: number;
  /** What are called frames are the agent's turns, and the clock counts rounds. */
  byTurns?: boolean;
}

export const isTick = ({ mode }: Span) => mode === "ticked" || mode === "stopped";

/** Makes moments of spans. Its list is replaced and never changed, so a view can hold on to one. */
export class History {
  moments: readonly Moment[] = [];
  /** Each condition's latest answer, however long ago it was asked. */
  private answers = new Map<string, Outcome>();
  private ticks = 0;
  /** Each variable's latest run of ticks with a change. */
  private runs = new Map<string, { first: number; last: number }>();

  /** By turns, most actions are over in the tick that starts them. */
  constructor(private byTurns = false) {}

  /** Takes spans from the last one known on, and forgets those before `oldest`. */
  add(spans: readonly Span[], oldest: number, shapes: Past["shapes"]) {
    const moments = this.moments.filter((moment) => moment.seq >= oldest);
    for (const span of spans) {
      const last = moments.at(-1);
      if (last?.seq === span.seq) moments[moments.length - 1] = { ...last, ...span };
      else moments.push(this.explain(span, last, shapes));
    }
    this.moments = moments;
  }

  private explain(span: Span, before: Moment | undefined, shapes: Past["shapes"]): Moment {
    const shape = shapes.get(span.tree);
    const events = (span.events ?? []).flatMap((event) => {
      const node = shape?.nodes[nodeOf(event)];
      return node ? { node, tone: outcomeOf(event), entered: isEntry(event) } : [];
    });
    const statuses = new Map(events.map(({ node, tone }) => [node.key, tone]));
    const continued = shape && before && shapes.get(before.tree)?.name === shape.name ? before : undefined;
    if (!continued) this.answers.clear();
    // An agent that was not ticked still acts on the answers of its last tick. Halts are over, though.
    for (const [key, tone] of (!isTick(span) && continued?.statuses) || []) {
      if (tone === "success" || tone === "failure") statuses.set(key, tone);
    }

    const changes: Change[] = [];
    for (const { node, tone, entered } of events) {
      const about = { subject: fullLabelOf(node), key: node.key, tone };
      if (node.category === "condition") {
        const [known, truth] = [this.answers.get(node.key), tone === "success"];
        if (known && known !== tone) changes.push({ ...about, kind: "flip", text: `became ${truth}` });
        if (!known && shape && continued && turnsBranch(shape, node, continued.statuses, statuses)) {
          changes.push({ ...about, kind: "flip", text: `is now ${truth}` });
        }
        this.answers.set(node.key, tone);
      } else if (isAction(node) && tone === "halted") {
        changes.push({ ...about, kind: "halt", text: "was halted" });
      } else if (isAction(node) && tone === "running" && entered) {
        changes.push({ ...about, kind: "start", text: "started" });
      } else if (this.byTurns && isTick(span) && isAction(node) && tone === "success") {
        changes.push({ ...about, kind: "start", text: "was done" });
      }
    }
    if (continued) changes.unshift(...this.variableChanges(continued, span, changes.length > 0));
    if (before && before.tree !== span.tree) {
      const lost = span.mode === "gone" ? "was removed" : "lost its tree";
      const text = shape ? `${continued ? "took a new version of" : "began"} ${shape.name}` : lost;
      changes.unshift({ kind: "life", subject: "The agent", text });
    }
    return { ...span, changes, statuses };
  }

  private variableChanges(before: Span, span: Span, eventful: boolean): Change[] {
    this.ticks += (isTick(before) ? before.to - before.from : 0) + (isTick(span) ? 1 : 0);
    const former = new Map(before.values?.map(({ path, world, value }) => [`${world} ${path}`, value]));
    return (span.values ?? []).flatMap(({ path, world, value }) => {
      const id = `${world} ${path}`;
      const [old = value, run] = [former.get(id), this.runs.get(id)];
      if (old === value) return [];
      const first = run && this.ticks - run.last <= 1 ? run.first : this.ticks;
      this.runs.set(id, { first, last: this.ticks });
      if (!eventful && this.ticks - first >= RESTLESS) return [];
      return { kind: "variable", subject: path, text: `${plain(old)} → ${plain(value)}` };
    });
  }
}

/** With no earlier answer to compare, a condition is news if the branch that it stands in has just begun or ended. */
function turnsBranch(shape: Compiled, condition: ShapeNode, before: Moment["statuses"], now: Moment["statuses"]) {
  for (const { key } of ancestors(shape, condition)) {
    const [ran, runs] = [before.get(key) === "running", now.get(key) === "running"];
    if (ran || runs) return ran !== runs;
  }
  return false;
}

/** The last moment that covers a frame. An edit between two frames puts several in one. */
export const momentAt = (moments: readonly Moment[], frame: number) =>
  moments.findLast((moment) => moment.from <= frame) ?? moments[0];

/** The world's clock at a frame of a moment, in seconds. */
export const clockAt = ({ from, to, start, until }: Moment, frame: number) =>
  to === from ? start : start + ((until - start) * (frame - from)) / (to - from);
