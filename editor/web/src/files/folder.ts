// The open files, kept in step with the disk.

import { messageOf } from "../api";
import type { Entry } from "../generated/files";
import type { Catalog } from "../model/catalog";
import { locate, missingEntries, warning } from "../model/problems";
import { reach, stemOf, usedBy } from "../model/uses";
import { Store } from "../store";
import { listOf } from "../words";
import * as disk from "./disk";
import { type Draft, isDirty, jsonOf, meeting, open, sourceOf } from "./draft";

export type Tab = "node" | "variables" | "tree";

export interface State {
  /** Absent until the first listing. */
  listed?: ReadonlyMap<string, Entry>;
  drafts: ReadonlyMap<string, Draft>;
  current?: string;
  tab: Tab;
  /** Counts selections, so that one of the node that was selected already brings it into view too. */
  selections: number;
  /** The last file that was closed with something that is not on disk. */
  discarded?: Draft;
  offline?: string;
  /** Saves that have been asked for and not answered. */
  saving: number;
  /** The files whose edits the browser has no room to keep. */
  unkept?: string;
  notice?: { text: string; tone?: "warning" | "error" };
}

const CHECK_DELAY = 120;

export const filesOf = (state: State) =>
  [...new Set([...(state.listed?.keys() ?? []), ...state.drafts.keys()])].sort((a, b) =>
    stemOf(a) < stemOf(b) ? -1 : 1,
  );

export class Folder extends Store<State> {
  private checkTimer?: ReturnType<typeof setTimeout>;
  private checks = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    public catalog: Catalog,
    restored: readonly Draft[] = [],
  ) {
    super({ drafts: new Map(restored.map((draft) => [draft.file, draft])), tab: "node", selections: 0, saving: 0 });
    if (restored.length > 0) this.notify(`Your unsaved edits to ${listOf(this.state.drafts.keys())} are back.`);
  }

  get draft() {
    return this.state.drafts.get(this.state.current ?? "");
  }

  put(file: string, draft?: Draft) {
    const drafts = new Map(this.state.drafts);
    const old = drafts.get(file);
    if (draft) drafts.set(file, draft);
    else drafts.delete(file);
    this.set({ drafts });
    if (jsonOf(old) !== jsonOf(draft) || (!jsonOf(draft) && old?.history !== draft?.history)) this.checkSoon();
  }

  patch(file: string | undefined, change: (draft: Draft) => Draft) {
    const draft = this.state.drafts.get(file ?? "");
    if (draft) this.put(draft.file, change(draft));
  }

  notify(text: string, tone?: "warning" | "error") {
    this.set({ notice: { text, tone } });
  }

  /** Reads and writes take turns, or a read from before a save would pass for someone else's change. */
  inTurn<T>(task: () => Promise<T>) {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  /** The files that one uses, with its edits. */
  uses = (file: string): readonly string[] => {
    const json = jsonOf(this.state.drafts.get(file));
    return json ? usedBy(this.catalog, file, json) : (this.state.listed?.get(file)?.uses ?? []);
  };

  /** The files that use one, on disk or with their edits. */
  users = (file: string) =>
    filesOf(this.state).filter(
      (other) =>
        other !== file && (this.state.listed?.get(other)?.uses?.includes(file) || this.uses(other).includes(file)),
    );

  /** Lists the folder, and takes in the files that have changed. */
  async relist() {
    const [before, listed] = [this.state.listed, await disk.list()];
    if (before && !this.state.offline && JSON.stringify([...before]) === JSON.stringify([...listed])) return;
    for (const file of this.state.drafts.keys()) {
      if (!before || before.get(file)?.stamp !== listed.get(file)?.stamp) await this.refresh(file);
    }
    this.set({ listed, offline: undefined });
    this.checkSoon();
  }

  poll = () => this.inTurn(() => this.relist()).catch((error) => this.set({ offline: messageOf(error) }));

  async refresh(file: string) {
    const stored = await disk.fetchStored(file);
    const [old, shown] = [this.state.drafts.get(file), file === this.state.current];
    const draft = old ? meeting(old, stored, shown) : disk.isAbsent(stored) ? undefined : open(file, stored);
    this.put(file, draft);
    if (shown && old && draft && sourceOf(old).text !== sourceOf(draft).text) {
      this.notify(`${file} changed on disk. Undo brings back what was here.`, "warning");
    }
  }

  /** Reads the files that are not open yet. */
  load = (...files: string[]) =>
    this.inTurn(async () => {
      for (const file of files) if (!this.state.drafts.has(file)) await this.refresh(file);
    });

  async open(file: string) {
    if (!this.state.drafts.has(file)) {
      await this.load(file).catch((error) => this.notify(`Cannot open ${file}: ${messageOf(error)}`, "error"));
    }
    if (!this.state.drafts.has(file)) return;
    this.set({ current: file });
    this.checkSoon();
  }

  /** Saves the current file and its partners. Only if told to does it replace a change that was made on disk. */
  async save(overwrite = false) {
    const { current = "" } = this.state;
    const seen = overwrite ? this.draft?.conflict : undefined;
    const saved: string[] = [];
    const saveOne = async (file: string, replaced?: disk.Stored) => {
      const draft = this.state.drafts.get(file);
      if (!draft || !(isDirty(draft) || draft.conflict)) return;
      const request = { file, text: sourceOf(draft).text, version: (replaced ?? draft.base).version };
      const base = await disk.save(request).catch(async (error) => {
        if (disk.isConflict(error)) await this.refresh(file);
        throw new Error(`${file}: ${messageOf(error)}`);
      });
      this.patch(file, (now) => ({ ...now, base, conflict: undefined, history: { ...now.history, run: undefined } }));
      saved.push(file);
    };
    this.set({ saving: this.state.saving + 1 });
    try {
      await this.inTurn(async () => {
        const files = [current, ...reach(current, (file) => this.state.drafts.get(file)?.partners ?? [])];
        for (const file of files) await saveOne(file, file === current ? seen : undefined);
        for (const file of files) this.patch(file, (draft) => ({ ...draft, partners: undefined }));
      });
      if (saved.length === 0) return;
      const broken = (await this.check(current)).some((problem) => !problem.warning);
      if (broken) this.notify(`Saved ${listOf(saved)} with problems, so a game will refuse it.`, "warning");
      else this.notify(`Saved ${listOf(saved)}`);
    } catch (error) {
      this.notify(`Not saved: ${messageOf(error)}`, "error");
    } finally {
      this.set({ saving: this.state.saving - 1 });
    }
  }

  checkSoon() {
    clearTimeout(this.checkTimer);
    this.checks++;
    this.checkTimer = setTimeout(() => this.check(this.state.current ?? ""), CHECK_DELAY);
  }

  private async check(file: string) {
    const [draft, turn] = [this.state.drafts.get(file), this.checks];
    if (!draft || draft.base.unreadable) return [];
    const sent = [...this.state.drafts.values()].filter((other) => other === draft || isDirty(other));
    const drafts = Object.fromEntries(sent.map((other) => [other.file, sourceOf(other).text]));
    const reported = await disk
      .check({ file, drafts, callers: reach(file, this.users) })
      .catch((error) => [warning(file, `not checked: ${messageOf(error)}`)]);
    const json = jsonOf(draft);
    const problems = [
      ...reported.flatMap((problem) => locate(this.catalog, problem, file, json, (used) => reach(used, this.uses))),
      ...missingEntries(this.catalog, file, json),
    ];
    if (turn === this.checks) this.patch(file, (now) => ({ ...now, problems }));
    return problems;
  }
}
