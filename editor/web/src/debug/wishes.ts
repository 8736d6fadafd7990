import * as v from "valibot";
import { allTriggers, type Breakpoint, type Identity } from "../generated/live";

/** What a page asks for again when it finds a new session: the game has restarted, or had let go. */
export interface Wishes {
  session: string;
  agent: Identity | null;
  breakpoints: Breakpoint[];
  /** The game has yet to hear of these breakpoints. */
  unsent: boolean;
}

const flag = v.optional(v.boolean(), false);
const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    session: v.optional(v.string(), ""),
    agent: v.fallback(v.nullable(v.object({ name: v.string(), id: v.number(), tree: v.string() })), null),
    breakpoints: v.array(
      v.object({ tree: v.string(), path: v.string(), on: v.picklist(allTriggers), any: flag, gone: flag }),
    ),
    unsent: flag,
  }),
);

const key = () => `thicket-debug:${location.pathname}`;

export const recallWishes = (): Wishes =>
  v.parse(
    v.fallback(Stored, { session: "", agent: null, breakpoints: [], unsent: false }),
    sessionStorage.getItem(key()),
  );

export const keepWishes = (wishes: Wishes) => sessionStorage.setItem(key(), JSON.stringify(wishes));
