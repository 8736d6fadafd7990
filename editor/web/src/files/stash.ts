// Unsaved edits, kept in the browser's storage so that they outlast the tab and the server.

import * as v from "valibot";
import { type Draft, isDirty, open, sourceOf } from "./draft";

const Stashed = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(1), text: v.string(), base: v.object({ text: v.string(), version: v.string() }) }),
);

export class Stash {
  private prefix: string;
  /** What this tab has stored. It leaves the other tabs' edits alone. */
  private written = new Map<string, { draft: Draft; record: string }>();

  constructor(project: string) {
    this.prefix = `thicket-draft:${project}:`;
  }

  restore(): Draft[] {
    return Object.keys(localStorage).flatMap((key) => {
      const record = key.startsWith(this.prefix) ? localStorage.getItem(key) : null;
      const stashed = v.safeParse(Stashed, record);
      if (!record || !stashed.success) return [];
      const draft = open(key.slice(this.prefix.length), stashed.output.base, stashed.output.text);
      this.written.set(draft.file, { draft, record });
      return draft;
    });
  }

  /** Returns the files that there is no room for. */
  keep(drafts: ReadonlyMap<string, Draft>): string[] {
    const unkept: string[] = [];
    for (const file of new Set([...this.written.keys(), ...drafts.keys()])) {
      const [draft, last, key] = [drafts.get(file), this.written.get(file), this.prefix + file];
      if (draft && last && sourceOf(draft) === sourceOf(last.draft) && draft.base === last.draft.base) continue;
      if (last && localStorage.getItem(key) === last.record) localStorage.removeItem(key);
      this.written.delete(file);
      if (!draft || !isDirty(draft)) continue;
      const record = JSON.stringify({ format: 1, text: sourceOf(draft).text, base: draft.base });
      try {
        localStorage.setItem(key, record);
        this.written.set(file, { draft, record });
      } catch {
        unkept.push(file);
      }
    }
    return unkept;
  }
}
