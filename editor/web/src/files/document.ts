// The folder as one document: every file's draft, and one history.
import type { Run } from "../model/cell";
import { ABSENT, type Doc, type Stored, same, sourceOf } from "./doc";

export interface Draft {
  file: string;
  doc: Doc;
  /** What the edits started from. */
  base: Stored;
  /** What is on disk now, if taking it would lose something. */
  conflict?: Stored;
}

/** Where the user was. */
export interface Spot {
  file?: string;
  node?: string;
}

/** A step holds only the files that it changes, so undoing it leaves alone what others have done to the rest. */
export interface Step {
  changes: readonly { file: string; before: Doc; after: Doc }[];
  before: Spot;
  after: Spot;
  /** Someone else made it, on disk. */
  theirs?: boolean;
}

export interface Document {
  drafts: ReadonlyMap<string, Draft>;
  past: readonly Step[];
  /** The next to redo is last. */
  future: readonly Step[];
  /** The run that made the last step. */
  run?: Run;
}

export const MAX_UNDO = 500;
export const EMPTY: Document = { drafts: new Map(), past: [], future: [] };

export const isDirty = ({ doc, base }: Draft) => !same(doc, base);
export const unsaved = ({ drafts }: Document) => [...drafts.values()].filter(isDirty);
export const draftOf = ({ drafts }: Document, file: string): Draft =>
  drafts.get(file) ?? { file, doc: ABSENT, base: ABSENT };

export function withDrafts(document: Document, changed: readonly Draft[]): Document {
  const drafts = new Map(document.drafts);
  for (const draft of changed) {
    const { file, doc, conflict } = draft;
    drafts.set(file, conflict && same(doc, conflict) ? { file, doc, base: conflict } : draft);
  }
  return { ...document, drafts };
}

function taking(document: Document, { changes }: Step, side: "before" | "after") {
  const drafts = changes.map((change) => {
    const draft = draftOf(document, change.file);
    sourceOf(change[side], draft.doc);
    return { ...draft, doc: change[side] };
  });
  return { ...withDrafts(document, drafts), run: undefined };
}

export function undone(document: Document): Document {
  const { past, future } = document;
  const step = past.at(-1);
  return step ? { ...taking(document, step, "before"), past: past.slice(0, -1), future: [...future, step] } : document;
}

export function redone(document: Document): Document {
  const { past, future } = document;
  const step = future.at(-1);
  return step ? { ...taking(document, step, "after"), past: [...past, step], future: future.slice(0, -1) } : document;
}

/** The document as it was before a run, if that made the last step. */
export const beforeRun = (document: Document, run?: Run): Document =>
  run && run === document.run ? { ...undone(document), future: [] } : document;

/** Gives files new contents in one step. An edit that comes to nothing is no step. */
export function edited(document: Document, docs: ReadonlyMap<string, Doc>, before: Spot, after: Spot, run?: Run) {
  const changes = [...docs]
    .map(([file, doc]) => ({ file, before: draftOf(document, file).doc, after: doc }))
    .filter((change) => !same(change.before, change.after));
  if (changes.length === 0) return document;
  const step = { changes, before, after };
  return { ...taking(document, step, "after"), past: [...document.past, step].slice(-MAX_UNDO), future: [], run };
}

export const touches = ({ changes }: Step, file: string) => changes.some((change) => change.file === file);

/** The document once the disk is known to hold `stored`. Edits are kept, and so is a file that is on show. */
export function meeting(document: Document, file: string, stored: Stored, shown: boolean): Document {
  const draft = draftOf(document, file);
  const { doc, base } = draft;
  if (same(doc, stored) || stored.version === base.version) return withDrafts(document, [{ file, doc, base: stored }]);
  const vanishes = shown && (stored.absent || stored.unreadable) && !base.unreadable && !base.absent;
  if (isDirty(draft) || vanishes) return withDrafts(document, [{ ...draft, conflict: stored }]);

  if (shown) sourceOf(stored, doc);
  const next = withDrafts(document, [{ file, doc: stored, base: stored }]);
  const future = document.future.slice(document.future.findLastIndex((step) => touches(step, file)) + 1);
  // It becomes a step just after the user's last in that file, so that undo takes their later edits back first.
  const at = document.past.findLastIndex((step) => touches(step, file)) + 1;
  if (at === 0 && !shown) return { ...next, future };
  const step = { changes: [{ file, before: doc, after: stored }], before: { file }, after: { file }, theirs: true };
  return { ...next, past: document.past.toSpliced(shown ? document.past.length : at, 0, step), future, run: undefined };
}
