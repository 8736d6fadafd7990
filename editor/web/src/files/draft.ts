// An open file: its edits, and what they started from.

import { before, begin, type History, type Run, record } from "../model/history";
import { reconcile } from "../model/identity";
import type { Json } from "../model/json";
import { places } from "../model/nodes";
import type { Problem } from "../model/problems";
import { read, type Source, write } from "../model/source";
import { isAbsent, type Stored } from "./disk";

export interface Step {
  source: Source;
  /** The latest content that was JSON, whose ids the next takes over. */
  known?: Json;
  selected?: string;
  /** The files of a step that changed several. Each has this very list, and they are undone together. */
  together?: readonly string[];
}

export interface Draft {
  file: string;
  history: History<Step>;
  /** What the edits started from. */
  base: Stored;
  /** What is on disk now, if taking it would lose something. */
  conflict?: Stored;
  /** Files that are saved with this one, since they have changed with it. */
  partners?: readonly string[];
  collapsed: ReadonlySet<string>;
  problems?: Problem[];
}

export const sourceOf = (draft: Draft) => draft.history.present.source;
export const jsonOf = (draft?: Draft) => draft && sourceOf(draft).json;
export const isDirty = (draft: Draft) => sourceOf(draft).text !== draft.base.text;

export function open(file: string, base: Stored, text = base.text): Draft {
  const first = read(base.version ? base.text : text);
  return withText({ file, base, history: begin({ source: first, known: first.json }), collapsed: new Set() }, text);
}

/** An edit that comes to nothing is no step. */
function withStep(draft: Draft, run: Run | undefined, make: (from: Step) => Step): Draft {
  const start = before(draft.history, run);
  const step = make(start.present);
  return {
    ...draft,
    history: step.source.text === start.present.source.text ? start : record(draft.history, step, run),
  };
}

export const changed = (source: Source, change: (json: Json) => Json) => {
  const json = source.json && change(source.json);
  return !json || json === source.json ? source : write(json, source.style);
};

export const withEdit = (draft: Draft, change: (json: Json) => Json, run?: Run, together?: readonly string[]) =>
  withStep(draft, run, (from) => {
    const source = changed(from.source, change);
    return { source, known: source.json, selected: from.selected, together };
  });

export function withText(draft: Draft, text: string, run?: Run): Draft {
  const { known, selected } = draft.history.present;
  const source = text === sourceOf(draft).text ? sourceOf(draft) : read(text);
  const json = known && source.json ? reconcile(known, source.json) : source.json;
  return withStep(draft, run, () => ({ source: { ...source, json }, known: json ?? known, selected }));
}

/** Takes what is on disk, as a step that can be undone. */
export const adopting = (draft: Draft, stored: Stored): Draft =>
  draft.base.unreadable || stored.unreadable
    ? open(draft.file, stored)
    : { ...withText(draft, stored.text), base: stored, conflict: undefined, partners: undefined };

/** The draft, or nothing, once the disk is known to hold `stored`. Edits are kept, and so is a tree that is on show. */
export function meeting(draft: Draft, stored: Stored, shown: boolean): Draft | undefined {
  const readable = !isAbsent(stored) && !stored.unreadable;
  if (readable && sourceOf(draft).text === stored.text) return adopting(draft, stored);
  if (isDirty(draft) || (shown && !readable && !draft.base.unreadable)) {
    const same = stored.version === draft.base.version && !stored.unreadable;
    return { ...draft, conflict: same ? undefined : stored };
  }
  return isAbsent(stored) ? undefined : adopting(draft, stored);
}

/** Selects a node, and expands what hides it. */
export function selecting(draft: Draft, selected?: string): Draft {
  const json = jsonOf(draft);
  const collapsed = new Set(draft.collapsed);
  for (let p = json && places(json).get(selected ?? "")?.parent; p; p = p.parent) collapsed.delete(p.node.id);
  return {
    ...draft,
    history: { ...draft.history, present: { ...draft.history.present, selected } },
    collapsed: collapsed.size === draft.collapsed.size ? draft.collapsed : collapsed,
  };
}
