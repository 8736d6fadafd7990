// Each tab's edits and their history, kept in the browser's storage so that they outlast the tab and the server.
import * as v from "valibot";
import { difference } from "../model/source";
import { ABSENT, type Doc } from "./doc";
import { type Document, type Draft, EMPTY, isDirty, type Step, unsaved } from "./document";

/** A version of a file, written as its difference from another. */
const Patch = v.object({
  ...v.entriesFromList(["from", "to", "mode"], v.number()),
  ...v.entriesFromList(["insert", "encoding"], v.string()),
  absent: v.optional(v.boolean()),
  unreadable: v.optional(v.string()),
});
type Patch = v.InferOutput<typeof Patch>;

const Steps = v.array(
  v.object({
    before: v.optional(v.string()),
    after: v.optional(v.string()),
    theirs: v.optional(v.boolean()),
    changes: v.array(v.tuple([v.string(), Patch])),
  }),
);

const Record = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant("format", [
    v.object({
      format: v.literal(2),
      time: v.number(),
      drafts: v.array(v.object({ file: v.string(), doc: Patch, base: Patch, version: v.string() })),
      past: Steps,
      future: Steps,
    }),
    // Release 2 had a key for each file.
    v.object({ format: v.literal(1), text: v.string(), base: v.object({ text: v.string(), version: v.string() }) }),
  ]),
);

const patchOf = (from: Doc, { text, encoding, mode, absent, unreadable }: Doc): Patch => ({
  ...difference(from.text, text),
  ...{ encoding, mode, absent, unreadable },
});

const patched = ({ text }: Doc, { from, to, insert, ...rest }: Patch): Doc => ({
  ...rest,
  text: text.slice(0, from) + insert + text.slice(to),
});

const packed = { past: new WeakMap<Step, object>(), future: new WeakMap<Step, object>() };

/** A step is written as the way from the present's side of it to the other. */
function pack(step: Step, when: "past" | "future") {
  const ready = packed[when].get(step) ?? {
    before: step.before.file,
    after: step.after.file,
    theirs: step.theirs,
    changes: step.changes.map(({ file, before, after }) => [
      file,
      when === "past" ? patchOf(after, before) : patchOf(before, after),
    ]),
  };
  packed[when].set(step, ready);
  return ready;
}

function unpack(steps: v.InferOutput<typeof Steps>, drafts: ReadonlyMap<string, Draft>, when: "past" | "future") {
  const docs = new Map([...drafts].map(([file, { doc }]) => [file, doc]));
  const unpacked = steps.toReversed().map((step): Step => {
    const changes = step.changes.map(([file, patch]) => {
      const near = docs.get(file) ?? ABSENT;
      const far = patched(near, patch);
      docs.set(file, far);
      return when === "past" ? { file, before: far, after: near } : { file, before: near, after: far };
    });
    return { changes, theirs: step.theirs, before: { file: step.before }, after: { file: step.after } };
  });
  return unpacked.reverse();
}

function write({ drafts, past, future }: Document) {
  const touched = new Set([...past, ...future].flatMap(({ changes }) => changes.map(({ file }) => file)));
  const kept = [...drafts.values()].filter((draft) => touched.has(draft.file) || isDirty(draft));
  return JSON.stringify({
    format: 2,
    time: Date.now(),
    drafts: kept.map(({ file, doc, base }) => ({
      ...{ file, version: base.version },
      ...{ doc: patchOf(ABSENT, doc), base: patchOf(doc, base) },
    })),
    past: past.map((step) => pack(step, "past")),
    future: future.map((step) => pack(step, "future")),
  });
}

function read(text: string | null, name: string): (Document & { time: number }) | undefined {
  const parsed = v.safeParse(Record, text);
  if (!parsed.success) return undefined;
  const record = parsed.output;
  if (record.format === 1) {
    const base = { encoding: "", mode: 0, ...record.base, absent: !record.base.version };
    const draft = { file: name, base, doc: { encoding: "", mode: 0, text: record.text } };
    return { ...EMPTY, time: 0, drafts: new Map([[name, draft]]) };
  }
  const drafts = new Map<string, Draft>();
  for (const { file, version, ...patches } of record.drafts) {
    const doc = patched(ABSENT, patches.doc);
    drafts.set(file, { file, doc, base: { ...patched(doc, patches.base), version } });
  }
  const [past, future] = [unpack(record.past, drafts, "past"), unpack(record.future, drafts, "future")];
  return { drafts, past, future, time: record.time };
}

/** The unsaved edits of a tab that has been closed. */
export interface Orphan {
  drafts: Draft[];
  forget(): void;
}

export class Stash {
  private prefix: string;
  /** It is new with each load, since a tab that is duplicated inherits the other's. */
  readonly key: string;

  constructor(
    project: string,
    private shared: Storage,
    private own: Storage,
  ) {
    this.prefix = `thicket-draft:${project}:`;
    this.key = this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /** Takes over what this tab had before it was reloaded. If that was another tab's, the other writes it again. */
  resume(): Document {
    const former = this.own.getItem(this.prefix) ?? "";
    const document = read(this.shared.getItem(former), "") ?? EMPTY;
    this.shared.removeItem(former);
    this.own.setItem(this.prefix, this.key);
    this.keep(document);
    return document;
  }

  /** Returns whether there is room for the edits. The history is the first to go. */
  keep(document: Document): boolean {
    for (const kept of [document, { ...document, past: [], future: [] }]) {
      try {
        if (kept.past.length + kept.future.length + unsaved(kept).length === 0) this.shared.removeItem(this.key);
        else this.shared.setItem(this.key, write(kept));
        return true;
      } catch {}
    }
    return false;
  }

  otherKeys() {
    const keys = Array.from({ length: this.shared.length }, (_, i) => this.shared.key(i) ?? "");
    return keys.filter((key) => key.startsWith(this.prefix) && key !== this.key);
  }

  /** What the tabs with these keys have left, the latest first. */
  orphans(keys: readonly string[]): Orphan[] {
    const found = keys.flatMap((key) => {
      const document = read(this.shared.getItem(key), key.slice(this.prefix.length));
      const forget = () => this.shared.removeItem(key);
      if (document && unsaved(document).length === 0) forget();
      return document && unsaved(document).length > 0 ? { drafts: unsaved(document), forget, time: document.time } : [];
    });
    return found.sort((a, b) => b.time - a.time);
  }
}
