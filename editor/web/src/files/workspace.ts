// What the user does to the open files.

import type { Gesture } from "../model/cell";
import { type Run, redo, undo } from "../model/history";
import { changeBetween } from "../model/identity";
import type { Json } from "../model/json";
import { write } from "../model/source";
import { ABSENT, isAbsent } from "./disk";
import { adopting, type Draft, jsonOf, open, selecting, withEdit, withText } from "./draft";
import { Folder } from "./folder";

const withPartners = (draft: Draft, files: readonly string[] = []): Draft => ({
  ...draft,
  partners: [...new Set([...(draft.partners ?? []), ...files])],
});

export class Workspace extends Folder {
  create(file: string, json: Json) {
    this.put(file, open(file, ABSENT, write(json).text));
    void this.open(file);
  }

  /** Changes the current file's content. */
  edit(change: (json: Json) => Json, { run, select, also = (json) => json }: Gesture = {}) {
    this.patch(this.state.current, (draft) => {
      const next = withEdit(draft, (json) => also(change(json)), run);
      return select ? selecting(next, select) : next;
    });
  }

  /** Changes several open files in one step, and returns those that are different for it. */
  editAll(files: readonly string[], change: (json: Json, file: string) => Json) {
    const together = files.filter((file) => {
      const json = jsonOf(this.state.drafts.get(file));
      return json && change(json, file) !== json;
    });
    for (const file of together) {
      this.patch(file, (draft) =>
        withPartners(
          withEdit(draft, (json) => change(json, file), undefined, together),
          together,
        ),
      );
    }
    return together;
  }

  editText(text: string, run: Run) {
    this.patch(this.state.current, (draft) => withText(draft, text, run));
  }

  undo = () => (this.draft ? this.travel(undo, ({ history }) => history.present.together) : this.reopen());
  redo = () => this.travel(redo, ({ history }) => history.future[0]?.together);

  /** Takes a step through the history, in every file that shares it, and shows what it changed. */
  private travel(step: typeof undo, sharers: (draft: Draft) => readonly string[] | undefined) {
    const from = this.draft;
    if (!from) return;
    const together = sharers(from);
    for (const file of together ?? [from.file]) {
      this.patch(file, (draft) =>
        sharers(draft) === together ? withPartners({ ...draft, history: step(draft.history) }, together) : draft,
      );
    }
    const [old, next] = [jsonOf(from), jsonOf(this.draft)];
    if (!old || !next || old === next) return;
    const { part, node } = changeBetween(old, next, this.draft?.history.present.selected);
    if (node) this.select(node);
    this.set({ tab: part });
  }

  /** Gives up the edits for what is on disk. Undo brings them back. */
  revert() {
    const { draft } = this;
    if (!draft) return;
    const stored = draft.conflict ?? draft.base;
    if (isAbsent(stored) || stored.unreadable) this.set({ discarded: draft, current: undefined });
    this.put(draft.file, isAbsent(stored) ? undefined : adopting(draft, stored));
  }

  reopen() {
    const { discarded, drafts } = this.state;
    if (!discarded) return;
    // A tree that has taken the name meanwhile keeps its edits, a step back.
    const newer = drafts.get(discarded.file);
    const text = discarded.history.present.source.text;
    this.put(discarded.file, newer && !newer.base.unreadable ? withText(newer, text) : discarded);
    this.set({ current: discarded.file, discarded: undefined });
  }

  select(node?: string) {
    this.patch(this.state.current, (draft) => selecting(draft, node));
    this.set({ selections: this.state.selections + 1 });
  }

  /** Collapses these nodes, or if they are all collapsed, expands them. */
  toggle(...ids: string[]) {
    this.patch(this.state.current, (draft) => {
      const rest = [...draft.collapsed].filter((id) => !ids.includes(id));
      const expand = ids.every((id) => draft.collapsed.has(id));
      return { ...draft, collapsed: new Set(expand ? rest : [...rest, ...ids]) };
    });
  }
}
