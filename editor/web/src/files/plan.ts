import type { Json } from "../model/json";
import { listOf } from "../words";
import { ABSENT, type Doc, isReadOnly, withJson } from "./doc";
import { Relations } from "./relations";

/** The changes of one step, worked out before any is made. What it is asked about the folder has them already. */
export class Plan extends Relations {
  readonly docs = new Map<string, Doc>();
  /** What the user should know first, since the step cannot see to it. */
  readonly caveats: string[] = [];
  /** Why the step cannot be taken. */
  refusal = "";
  /** The file to show afterwards. */
  shows?: string;

  override doc(file: string) {
    return this.docs.get(file) ?? super.doc(file);
  }

  change(file: string, change: (json: Json) => Json) {
    const json = this.json(file);
    const next = json && change(json);
    if (next && next !== json) this.docs.set(file, withJson(this.doc(file), next));
  }

  move(from: string, to: string) {
    this.docs.set(to, this.doc(from)).set(from, ABSENT);
  }

  /** Warns of the files that are not JSON, if they may hold a name. */
  mindBroken(name: string, but?: string) {
    const broken = [...this.drafts.keys()].filter(
      (file) => file !== but && this.mayMention(file, name) && !this.doc(file).absent && !this.json(file),
    );
    if (broken.length > 0) this.caveats.push(`Not JSON, so left with the name ${name}: ${listOf(broken)}.`);
  }

  /** Refuses a step that could not be saved whole. One file alone may be edited, to be saved when it is unlocked. */
  finish() {
    const locked = [...this.docs.keys()].filter((file) => isReadOnly(this.drafts.get(file)?.base ?? ABSENT));
    if (locked.length > 0 && (this.docs.size > 1 || this.doc(locked[0] ?? "").absent)) {
      this.refusal ||= `Read-only, but would have to change: ${listOf(locked)}.`;
    }
    return this;
  }
}
