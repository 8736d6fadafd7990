// What the user does to the document.
import type { Gesture, Run } from "../model/cell";
import { changeBetween } from "../model/identity";
import type { Json } from "../model/json";
import { places } from "../model/nodes";
import { newStarts } from "../model/states";
import { reach } from "../model/uses";
import { fewOf, listOf } from "../words";
import { type Doc, jsonOf, same, withText } from "./doc";
import {
  beforeRun,
  type Draft,
  draftOf,
  edited,
  isDirty,
  redone,
  type Spot,
  type Step,
  touches,
  undone,
  withDrafts,
} from "./document";
import { Folder, type Look } from "./folder";
import { Plan } from "./plan";
import { scriptNewLeaves } from "./refactor";

export type Planning = (plan: Plan) => void;

export class Workspace extends Folder {
  get look(): Look {
    return this.state.looks.get(this.state.current ?? "") ?? {};
  }

  private get spot(): Spot {
    return { file: this.state.current, node: this.look.node };
  }

  open(file?: string) {
    if (file === this.state.current) return;
    this.set({ current: file });
    this.checkSoon();
  }

  /** Works a step out, and does not take it. */
  plan(planning: Planning, run?: Run) {
    const plan = new Plan(this.catalog, beforeRun(this.state.document, run).drafts);
    planning(plan);
    return plan.finish();
  }

  /** Takes a step in any number of files, unless it is refused. */
  apply(planning: Planning, { run, select }: Gesture = {}) {
    const [plan, { spot }, start] = [this.plan(planning, run), this, beforeRun(this.state.document, run)];
    if (plan.refusal) return void this.notify(plan.refusal, "error");
    const file = plan.shows ?? spot.file;
    this.put(edited(start, plan.docs, spot, { file, node: select ?? spot.node }, run));
    this.open(file);
    if (select) this.select(select);
    const starts = newStarts(this.catalog, jsonOf(start.drafts.get(file ?? "")?.doc), plan.json(file ?? ""));
    if (starts.length > 0) this.notify(`The starting state is now ${listOf(starts)}.`, "warning");
    return plan;
  }

  /** Changes the current file's content. */
  edit(change: (json: Json) => Json, { also = (json) => json, ...gesture }: Gesture = {}) {
    const { current = "" } = this.state;
    this.apply((plan) => {
      plan.change(current, (json) => also(change(json)));
      if (!gesture.run) scriptNewLeaves(plan, current);
    }, gesture);
  }

  editText(text: string, run?: Run) {
    const { draft } = this;
    if (draft) this.apply((plan) => plan.docs.set(draft.file, withText(draft.doc, text)), { run });
  }

  /** Gives a file another content, and shows it. */
  replace(file: string, doc: Doc) {
    this.open(this.apply((plan) => plan.docs.set(file, doc)) ? file : this.state.current);
  }

  undo = () => this.travel(this.state.document.past.at(-1), "before");
  redo = () => this.travel(this.state.document.future.at(-1), "after");

  /** Takes a step through the history, and shows what it changed. */
  private travel(step: Step | undefined, side: "before" | "after") {
    if (!step) return;
    const files = step.changes.map(({ file }) => file);
    const { file = "", node: likely } = step[side];
    const old = this.files;
    this.put((side === "before" ? undone : redone)(this.state.document));
    const there = (name: string) => !this.files.doc(name).absent;
    const shown = files.includes(file) && there(file) ? file : (files.find(there) ?? file);
    if (step.theirs && side === "before") {
      this.notify(
        `That took back a change to ${files} that was made on disk, and was not yours. Redo keeps it.`,
        "warning",
      );
    } else if (files.length > 1 || shown !== this.state.current) {
      this.notify(`${side === "before" ? "Undone" : "Redone"} in ${fewOf(files)}.`);
    }
    this.open(shown);
    const [was, now] = [old.json(shown), this.files.json(shown)];
    if (!was || !now || was === now || this.files.isTest(shown)) return;
    const { part, node = likely } = changeBetween(was, now, likely);
    if (node) this.select(node);
    this.set({ tab: part });
  }

  /** Gives up a file's edits, and those of the files that have changed in one step with it since they were saved. */
  discard(file: string) {
    const { document } = this.state;
    const steps = document.past.filter((step) => !this.savedSteps.has(step));
    const partners = (one: string) =>
      steps.flatMap((step) => (touches(step, one) ? step.changes.map((change) => change.file) : []));
    const drafts = [file, ...reach(file, partners)].map((tied) => draftOf(document, tied)).filter(isDirty);
    const plan = this.apply((plan) => {
      for (const { file, base, conflict = base } of drafts) plan.docs.set(file, conflict);
      // A file that was renamed is shown under its old name, and a tree sorts before its test.
      const restored = drafts.flatMap((draft) => (draft.doc.absent ? [draft.file] : [])).sort();
      plan.shows = [file, ...restored, ...plan.docs.keys()].find((left) => !plan.doc(left).absent);
    });
    if (plan && drafts.length > 1)
      this.notify(`Gave up the edits to ${fewOf(drafts.map((draft) => draft.file))}, which go together.`);
  }

  /** Settles a conflict by taking what is on disk. Undo brings them back. */
  revert(file: string) {
    const { doc, base, conflict = base } = draftOf(this.state.document, file);
    const settled = withDrafts(this.state.document, [{ file, doc, base: conflict }]);
    this.put(edited(settled, new Map([[file, conflict]]), { ...this.spot, file }, { file }));
  }

  /** Takes a file's edits to replace what someone else has written. Undo brings that back. */
  overrule(file: string) {
    const { doc } = draftOf(this.state.document, file);
    this.revert(file);
    this.put(edited(this.state.document, new Map([[file, doc]]), { file }, { file }));
  }

  /** Takes over drafts that were made elsewhere, in one step. */
  adopt(drafts: readonly Draft[]) {
    const rebased = drafts.map(({ file, base }) => {
      const own = draftOf(this.state.document, file);
      const stored = own.conflict ?? own.base;
      return same(base, stored) ? { file, doc: own.doc, base: stored } : { ...own, base, conflict: stored };
    });
    const docs = new Map(drafts.map(({ file, doc }) => [file, doc]));
    // The bases come second, or a draft that is still as the disk has it would settle its own conflict.
    const taken = edited(this.state.document, docs, this.spot, this.spot);
    this.put(
      withDrafts(
        taken,
        rebased.map((draft) => ({ ...draft, doc: draftOf(taken, draft.file).doc })),
      ),
    );
  }

  see(change: Look) {
    this.set({ looks: new Map(this.state.looks).set(this.state.current ?? "", { ...this.look, ...change }) });
  }

  /** Selects a node, or one of its transitions, and expands what hides it. */
  select(node?: string, arrow?: string) {
    const [json, old] = [this.files.json(this.state.current ?? ""), this.look.collapsed];
    const collapsed = new Set(old);
    for (let p = json && places(json).get(node ?? "")?.parent; p; p = p.parent) collapsed.delete(p.node.id);
    this.see({ node, arrow, collapsed: collapsed.size === (old?.size ?? 0) ? old : collapsed });
    this.set({ selections: this.state.selections + 1 });
  }

  /** Collapses these nodes, or if they are all collapsed, expands them. */
  toggle(...ids: string[]) {
    const old = [...(this.look.collapsed ?? [])];
    const rest = old.filter((id) => !ids.includes(id));
    this.see({ collapsed: new Set(ids.every((id) => old.includes(id)) ? rest : [...rest, ...ids]) });
  }
}
