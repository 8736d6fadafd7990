// The open files, and their traffic with the server.

import { ApiError, api, messageOf } from "../api";
import type { Catalog } from "../model/catalog";
import { begin, type History, record, redo, undo } from "../model/history";
import { get, type Json } from "../model/json";
import { locate, type Problem, type Reported, stemOf } from "../model/problems";
import { read, type Source, write } from "../model/source";
import { newTree, places } from "../model/tree";

/** A file on disk. The version is "" if there is none. */
interface Stored {
  text: string;
  version: string;
}

interface Step {
  source: Source;
  selected?: string;
}

export interface Draft {
  file: string;
  history: History<Step>;
  /** What the edits started from. */
  base: Stored;
  /** What is on disk now, if someone changed it while there were edits here. */
  conflict?: Stored;
  /** Why the file cannot be shown at all. */
  unreadable?: string;
  collapsed: ReadonlySet<string>;
  problems?: Problem[];
}

export interface State {
  /** Each file's stamp, which changes when it does. Absent until the first listing. */
  listed?: ReadonlyMap<string, string>;
  drafts: ReadonlyMap<string, Draft>;
  current?: string;
  offline?: string;
  notice?: { text: string; failed: boolean };
}

const ABSENT: Stored = { text: "", version: "" };
const CHECK_DELAY = 120;

export const sourceOf = (draft: Draft) => draft.history.present.source;
export const isDirty = (draft: Draft) => sourceOf(draft).text !== draft.base.text;
export const filesOf = (state: State) => [...new Set([...(state.listed?.keys() ?? []), ...state.drafts.keys()])].sort();
const start = (source: Source): Step => ({ source, selected: get(source.json, "root")?.id });

const fetchStored = (file: string) =>
  api<Stored>(`tree?file=${encodeURIComponent(file)}`).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return ABSENT;
    throw error;
  });

export class Workspace {
  state: State = { drafts: new Map() };
  private listeners = new Set<() => void>();
  private checkTimer?: ReturnType<typeof setTimeout>;
  private queue: Promise<unknown> = Promise.resolve();

  private catalog: Catalog;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  get draft() {
    return this.state.drafts.get(this.state.current ?? "");
  }

  private set(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }

  private put(file: string, draft?: Draft) {
    const drafts = new Map(this.state.drafts);
    if (draft) drafts.set(file, draft);
    else drafts.delete(file);
    this.set({ drafts });
  }

  private patch(file: string | undefined, change: (draft: Draft) => Partial<Draft>) {
    const draft = this.state.drafts.get(file ?? "");
    if (draft) this.put(draft.file, { ...draft, ...change(draft) });
  }

  notify(text: string, failed = false) {
    this.set({ notice: { text, failed } });
  }

  // Reads and saves take turns, or a read from before a save would pass for someone else's change.
  private inTurn(task: () => Promise<void>) {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Lists the folder, and takes in the files that have changed. */
  poll = () =>
    this.inTurn(async () => {
      const before = this.state.listed;
      const entries = await api<{ file: string; stamp: string }[]>("trees");
      const listed = new Map(entries.map(({ file, stamp }) => [file, stamp]));
      if (before && !this.state.offline && JSON.stringify([...before]) === JSON.stringify([...listed])) return;
      for (const file of this.state.drafts.keys()) {
        if (before?.get(file) !== listed.get(file)) await this.refresh(file);
      }
      this.set({ listed, offline: undefined });
      this.checkSoon();
    }).catch((error) => this.set({ offline: messageOf(error) }));

  private async refresh(file: string) {
    let stored = ABSENT;
    let unreadable: string | undefined;
    try {
      stored = await fetchStored(file);
    } catch (error) {
      if (error instanceof ApiError && error.status === 0) throw error;
      unreadable = messageOf(error);
    }
    const draft = this.state.drafts.get(file);
    if (draft && isDirty(draft) && sourceOf(draft).text !== stored.text) {
      const changed = !unreadable && stored.version !== draft.base.version;
      this.put(file, { ...draft, conflict: changed ? stored : undefined });
    } else this.adopt(file, stored, unreadable);
  }

  private adopt(file: string, base: Stored, unreadable?: string) {
    const old = this.state.drafts.get(file);
    if (!base.version && !unreadable) return this.put(file, undefined);
    let history = old && !old.unreadable ? old.history : begin(start(read(base.text)));
    if (history.present.source.text !== base.text) history = record(history, start(read(base.text)));
    this.put(file, { collapsed: new Set(), ...old, file, history, base, unreadable, conflict: undefined });
  }

  /** Reads a file, unless it is open already. */
  load = (file: string) =>
    this.inTurn(async () => {
      if (!this.state.drafts.has(file)) await this.refresh(file);
    }).catch((error) => this.notify(`Cannot open ${file}: ${messageOf(error)}`, true));

  async open(file: string) {
    if (!this.state.drafts.has(file)) await this.load(file);
    if (!this.state.drafts.has(file)) return;
    this.set({ current: file });
    this.checkSoon();
  }

  create(file: string) {
    const source = write(newTree(stemOf(file).replace(/.*\//, "")));
    this.put(file, { file, history: begin({ source }), base: ABSENT, collapsed: new Set() });
    void this.open(file);
  }

  /** Saves the current file. Only if told to does it replace a change that was made on disk. */
  save(overwrite = false) {
    const { current: file = "" } = this.state;
    const seen = overwrite ? this.draft?.conflict : undefined;
    return this.inTurn(async () => {
      const draft = this.state.drafts.get(file);
      if (!draft || (!isDirty(draft) && !seen)) return;
      const { text } = sourceOf(draft);
      try {
        const { version } = await api<Stored>("tree", { file, text, version: (seen ?? draft.base).version }, "PUT");
        this.patch(file, ({ history }) => ({
          base: { text, version },
          conflict: undefined,
          history: { ...history, run: undefined },
        }));
        this.notify(`Saved ${file}`);
      } catch (error) {
        this.notify(`Not saved: ${messageOf(error)}`, true);
        if (error instanceof ApiError && error.status === 409) await this.refresh(file).catch(() => {});
      }
    });
  }

  /** Gives up the edits for what is on disk. Undo brings them back. */
  revert() {
    const { draft } = this;
    if (draft) this.adopt(draft.file, draft.conflict ?? draft.base);
    this.checkSoon();
  }

  private step(change: (history: History<Step>) => History<Step>) {
    this.patch(this.state.current, ({ history }) => ({ history: change(history) }));
    this.checkSoon();
  }

  undo = () => this.step(undo);
  redo = () => this.step(redo);

  /** Changes the current file's content. Changes with one `run` are undone together. */
  edit(change: (json: Json) => Json, options: { select?: string; run?: string } = {}) {
    const present = this.draft?.history.present;
    if (!present?.source.json) return;
    const json = change(present.source.json);
    if (json === present.source.json) return;
    const step = { source: write(json, present.source.style), selected: options.select ?? present.selected };
    this.step((history) => record(history, step, options.run));
    if (options.select) this.select(options.select);
  }

  editText(text: string) {
    this.step((history) => record(history, start(read(text)), "text"));
  }

  /** Selects a node, and expands what hides it. */
  select(selected?: string) {
    this.patch(this.state.current, (draft) => {
      const { json } = sourceOf(draft);
      const open = new Set(draft.collapsed);
      for (let p = json && places(json).get(selected ?? "")?.parent; p; p = p.parent) open.delete(p.node.id);
      const history = { ...draft.history, present: { ...draft.history.present, selected }, run: undefined };
      return { history, collapsed: open.size === draft.collapsed.size ? draft.collapsed : open };
    });
  }

  /** Collapses these nodes, or if they are all collapsed, expands them. */
  toggle(...ids: string[]) {
    this.patch(this.state.current, ({ collapsed }) => {
      const expand = ids.every((id) => collapsed.has(id));
      return { collapsed: new Set(expand ? [...collapsed].filter((id) => !ids.includes(id)) : [...collapsed, ...ids]) };
    });
  }

  private checkSoon() {
    clearTimeout(this.checkTimer);
    const timer = setTimeout(async () => {
      const { draft } = this;
      if (!draft || draft.unreadable) return;
      const sent = [...this.state.drafts.values()].filter((other) => other === draft || isDirty(other));
      const drafts = Object.fromEntries(sent.map((other) => [other.file, sourceOf(other).text]));
      const reported = await api<Reported[]>("check", { file: draft.file, drafts }).catch((error): Reported[] => [
        { file: "", line: 0, column: 0, pointer: "", warning: true, message: `not checked: ${messageOf(error)}` },
      ]);
      if (timer !== this.checkTimer) return;
      this.patch(draft.file, () => ({
        problems: reported.map((p) => locate(this.catalog, p, draft.file, sourceOf(draft).json)),
      }));
    }, CHECK_DELAY);
    this.checkTimer = timer;
  }
}
