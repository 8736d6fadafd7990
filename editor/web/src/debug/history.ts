import { isAction, isEntry, nodeOf, type Outcome, outcomeOf, type Shape, type Span } from "./protocol";
import { labelOf, plain } from "./words";

/** Something worth pointing out in a frame. */
export interface Change {
  kind: "flip" | "halt" | "start" | "variable" | "life";
  subject: string;
  text: string;
  node?: number;
  tone?: Outcome;
}

/** A span with what changed at its first frame, and each node's status in it. */
export interface Moment extends Span {
  changes: Change[];
  statuses: ReadonlyMap<number, Outcome>;
}

/** The watched agent's past. Its list is replaced and never changed, so a view can hold on to one. */
export class History {
  moments: readonly Moment[] = [];
  /** Each condition's latest answer, however long ago it was asked. */
  private answers = new Map<number, Outcome>();

  /** Takes spans from the last one known on, and forgets those before `oldest`. */
  add(spans: Span[], oldest: number, shapes: ReadonlyMap<number, Shape>) {
    const moments = this.moments.filter((moment) => moment.seq >= oldest);
    for (const span of spans) {
      const last = moments.at(-1);
      if (last?.seq === span.seq) moments[moments.length - 1] = { ...last, ...span };
      else moments.push(this.explain(span, last, shapes.get(span.tree)));
    }
    this.moments = moments;
  }

  private explain(span: Span, before: Moment | undefined, shape: Shape | undefined): Moment {
    const sameTree = before?.tree === span.tree;
    if (!sameTree) this.answers.clear();
    const events = span.events ?? [];
    const changes: Change[] = [];
    for (const event of events) {
      const [node, tone] = [nodeOf(event), outcomeOf(event)];
      const info = shape?.nodes[node];
      if (!info) continue;
      const about = { subject: labelOf(info), node, tone };
      if (info.category === "condition") {
        const text = tone === "success" ? "became true" : "became false";
        if ((this.answers.get(node) ?? tone) !== tone) changes.push({ ...about, kind: "flip", text });
        this.answers.set(node, tone);
      } else if (isAction(info) && tone === "halted") {
        changes.push({ ...about, kind: "halt", text: "was halted" });
      } else if (isAction(info) && tone === "running" && isEntry(event)) {
        changes.push({ ...about, kind: "start", text: "started" });
      }
    }
    // Variables are given as likely causes only, since a counter changes in every frame.
    if (sameTree && changes.length > 0) {
      span.values?.forEach(({ path, value }, i) => {
        const old = before.values?.[i]?.value ?? value;
        if (old !== value)
          changes.unshift({ kind: "variable", subject: path, text: `${plain(old)} → ${plain(value)}` });
      });
    }
    if (before && !sameTree) {
      const text = shape ? `began ${shape.name}` : span.mode === "gone" ? "was removed" : "lost its tree";
      changes.unshift({ kind: "life", subject: "The agent", text });
    }
    const statuses = new Map(events.map((event) => [nodeOf(event), outcomeOf(event)]));
    // An agent that was not ticked still acts on the answers of its last tick. Halts are over, though.
    if (sameTree && (span.mode === "skipped" || span.mode === "asleep")) {
      for (const [node, tone] of before.statuses) {
        if (tone === "success" || tone === "failure") statuses.set(node, tone);
      }
    }
    return { ...span, changes, statuses };
  }
}

/** The last moment that covers a frame. A change of tree puts several in one. */
export const momentAt = (moments: readonly Moment[], frame: number) =>
  moments.findLast((moment) => moment.from <= frame) ?? moments[0];

/** The world's clock at a frame of a moment, in seconds. */
export const clockAt = ({ from, to, start, until }: Moment, frame: number) =>
  to === from ? start : start + ((until - start) * (frame - from)) / (to - from);
