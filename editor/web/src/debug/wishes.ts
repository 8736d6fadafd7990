import * as v from "valibot";
import { allTriggers, type Breakpoint, type Identity } from "../generated/live";

/** What a page asks for again when it finds a new session: the game has restarted, or had let go. */
export interface Wishes {
  session: string;
  /** Each of a server's rooms has its own. */
  room: string;
  agent: Identity | null;
  breakpoints: Breakpoint[];
  /** The game has yet to hear of these breakpoints. */
  unsent: boolean;
}

const text = v.optional(v.string(), "");
const flag = v.optional(v.boolean(), false);
const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    session: text,
    room: text,
    agent: v.fallback(v.nullable(v.object({ name: v.string(), id: v.number(), tree: v.string() })), null),
    breakpoints: v.array(
      v.object({ tree: v.string(), path: v.string(), mark: text, on: v.picklist(allTriggers), any: flag, gone: flag }),
    ),
    unsent: flag,
  }),
);

const key = (room?: string) => `thicket-debug:${location.pathname}${room === undefined ? "" : `:${room}`}`;

/** Those for a room, or else the latest. */
export const recallWishes = (room?: string): Wishes =>
  v.parse(
    v.fallback(Stored, { session: "", room: room ?? "", agent: null, breakpoints: [], unsent: false }),
    sessionStorage.getItem(key(room)),
  );

export function keepWishes(wishes: Wishes) {
  for (const room of [undefined, wishes.room]) sessionStorage.setItem(key(room), JSON.stringify(wishes));
}
