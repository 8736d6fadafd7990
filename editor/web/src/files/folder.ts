// The document, kept in step with the disk.
import { messageOf } from "../api";
import type { Catalog } from "../model/catalog";
import { warning } from "../model/problems";
import { Store } from "../store";
import { fewOf, plural } from "../words";
import * as disk from "./disk";
import { ABSENT, type Doc, same } from "./doc";
import { type Document, draftOf, meeting, type Step, unsaved, withDrafts } from "./document";
import { type Report, reportOf } from "./findings";
import { Relations } from "./relations";
import type { Orphan } from "./stash";

export type Tab = "node" | "variables" | "tree";

/** How a file is looked at. */
export interface Look {
  node?: string;
  /** A transition of that node. */
  arrow?: string;
  collapsed?: ReadonlySet<string>;
  /** Of a test. */
  frame?: number;
}

export interface State {
  document: Document;
  /** Absent until the folder has been read. */
  stamps?: ReadonlyMap<string, string>;
  current?: string;
  looks: ReadonlyMap<string, Look>;
  tab: Tab;
  /** Counts selections, so that one of the node that was selected already brings it into view too. */
  selections: number;
  report?: Report;
  offline?: string;
  /** Saves that have been asked for and not answered. */
  saving: number;
  /** The browser has no room to keep the edits. */
  unkept?: boolean;
  /** The unsaved edits of tabs that have been closed. */
  orphans: readonly Orphan[];
  notice?: { text: string; tone?: "warning" | "error" };
}

const CHECK_DELAY = 120;

export class Folder extends Store<State> {
  private checkTimer?: ReturnType<typeof setTimeout>;
  private checks = 0;
  private queue: Promise<unknown> = Promise.resolve();
  /** What a save that was not answered may have written. */
  private unanswered = new Map<string, Doc>();

  protected savedSteps = new WeakSet<Step>();

  constructor(
    public catalog: Catalog,
    document: Document,
  ) {
    super({ document, looks: new Map(), tab: "node", selections: 0, saving: 0, orphans: [] });
  }

  get files() {
    return new Relations(this.catalog, this.state.document.drafts);
  }

  get draft() {
    return this.state.current === undefined ? undefined : draftOf(this.state.document, this.state.current);
  }

  protected put(document: Document) {
    if (document === this.state.document) return;
    this.set({ document });
    this.checkSoon();
  }

  notify(text: string, tone?: "warning" | "error") {
    this.set({ notice: { text, tone } });
  }

  /** Reads and writes take turns, or a read from before a save would pass for someone else's change. */
  private inTurn<T>(task: () => Promise<T>) {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  poll = () => this.inTurn(() => this.relist()).catch((error) => this.set({ offline: messageOf(error) }));

  private async relist() {
    const [before, stamps] = [this.state.stamps, await disk.list()];
    const all = new Set([...stamps.keys(), ...this.state.document.drafts.keys()]);
    const changed = [...all].filter((file) => !before || before.get(file) !== stamps.get(file));
    if (before && changed.length === 0 && !this.state.offline) return;
    await this.refresh(changed);
    this.set({ stamps, offline: undefined });
    this.checkSoon();
  }

  private async refresh(files: string[]) {
    const found = await disk.read(files);
    const [shown, fresh] = [this.draft, files.filter((file) => !this.state.document.drafts.has(file))];
    const stored = new Map(files.map((file, i) => [file, found[i] ?? ABSENT]));
    const opened = fresh.map((file) => ({ file, doc: stored.get(file) ?? ABSENT, base: stored.get(file) ?? ABSENT }));
    let document = withDrafts(this.state.document, opened);
    for (const [file, base] of stored) {
      const [{ doc, base: old, conflict }, sent] = [draftOf(document, file), this.unanswered.get(file)];
      if (sent && same(sent, base)) document = withDrafts(document, [{ file, doc, base }]);
      else if (old !== base || conflict) document = meeting(document, file, base, file === shown?.file);
    }
    this.put(document);
    if (shown && this.draft && shown.doc !== this.draft.doc && !shown.doc.absent) {
      this.notify(`${shown.file} changed on disk. Undo brings back what was here.`, "warning");
    }
  }

  /** Saves every edit, or none. */
  async save() {
    this.set({ saving: this.state.saving + 1 });
    try {
      const written = await this.inTurn(() => this.write());
      if (written.length === 0) return;
      const [kept, gone] = [false, true].map((absent) =>
        written.filter((file) => !!this.files.doc(file).absent === absent),
      );
      const done = [kept?.length && `Saved ${fewOf(kept)}`, gone?.length && `Deleted ${fewOf(gone)}`]
        .filter(Boolean)
        .join(". ");
      await this.poll(); // others may have added files that the save has broken
      const { failing, problems } = await this.check();
      const [trees, tests] = [false, true].map((test) =>
        [...failing.keys()].filter((file) => this.files.isTest(file) === test),
      );
      const unchecked = problems.find(({ message }) => message.startsWith(UNCHECKED));
      if (trees?.length) this.notify(`${done}, but a game cannot load ${fewOf(trees)}.`, "warning");
      else if (tests?.length) this.notify(`${done}, with ${plural(tests.length, "failing test")}.`, "warning");
      else if (unchecked) this.notify(`${done}, but ${unchecked.message}`, "warning");
      else this.notify(done);
    } catch (error) {
      this.notify(`Not saved: ${messageOf(error)}`, "error");
    } finally {
      this.set({ saving: this.state.saving - 1 });
    }
  }

  private async write(): Promise<string[]> {
    const [drafts, { past }] = [unsaved(this.state.document), this.state.document];
    const files = drafts.map(({ file }) => file);
    if (files.length === 0) return files;
    this.unanswered = new Map(drafts.map(({ file, doc }) => [file, doc]));
    const versions = await disk.save(disk.changesOf(drafts)).catch(async (error) => {
      if (!disk.isConflict(error)) throw error;
      await this.refresh(files);
      // Someone else may have made part of the very same change, which then leaves less to save.
      const left = unsaved(this.state.document);
      if (left.length >= files.length || left.some(({ conflict }) => conflict)) throw error;
    });
    if (!versions) return this.write();
    this.unanswered.clear();
    const { document, stamps } = this.state;
    for (const step of past) this.savedSteps.add(step);
    const saved = drafts.map(({ file, doc }, i) => ({
      ...{ file, doc: draftOf(document, file).doc },
      base: { ...doc, version: versions[i] ?? "" },
    }));
    // They are read again, in case someone puts the old bytes back before the next listing.
    this.set({ stamps: new Map([...(stamps ?? []), ...files.map((file) => [file, "saved"] as const)]) });
    this.put({ ...withDrafts(document, saved), run: undefined });
    return files;
  }

  checkSoon() {
    clearTimeout(this.checkTimer);
    this.checks++;
    this.checkTimer = setTimeout(() => this.check(), CHECK_DELAY);
  }

  /** Has the whole folder loaded and its tests run, with the edits. */
  async check(): Promise<Report> {
    clearTimeout(this.checkTimer);
    const [{ files }, { current = "" }, turn] = [this, this.state, ++this.checks];
    const changes = disk.changesOf(files.drafts.values());
    const report = await Promise.all([
      disk.check(current, changes),
      files.isTest(current) ? disk.play(current, changes) : undefined,
    ]).then(
      ([findings, performance]) => ({ ...reportOf(files, findings, current), performance }),
      (error): Report => ({
        file: current,
        failing: new Map(),
        problems: [warning(current, UNCHECKED + messageOf(error))],
      }),
    );
    if (turn === this.checks) this.set({ report });
    return report;
  }
}

const UNCHECKED = "not checked: ";
