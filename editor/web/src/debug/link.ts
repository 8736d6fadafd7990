import { messageOf } from "../api";
import type { Breakpoint, Routes, State } from "../generated/live";
import { Store } from "../store";
import { History, isTick, type Past } from "./history";
import { repeat } from "./polling";
import { keepPresent } from "./presence";
import { ask, type Compiled, isRefusal } from "./protocol";
import type { Recording } from "./recording";
import { keepWishes, recallWishes, type Wishes } from "./wishes";

const POLL_MS = 100;
/** Well within the second that a restarted game may wait for its page. */
const RETRY_MS = 200;

export interface Snapshot {
  /** The latest that the game said, which stays while it is away. */
  game?: State;
  past: Past;
  /** The timeline of the session before this one. */
  former?: Recording;
  wishes: Wishes;
  /** Why the game cannot be reached, or "". */
  trouble: string;
  /** Why the game refused the last order, or "". */
  refusal: string;
}

/** The page's line to the game. It lasts as long as the page, whichever view is on show. */
export class Link extends Store<Snapshot> {
  /** Counting costs the game time, so it waits until the debugger is first looked at. */
  counting = false;
  private counted?: { id: number; name: string };
  private history = new History();
  private sending = Promise.resolve();
  private hurry = () => {};

  constructor() {
    super({ past: { moments: [], shapes: new Map(), kept: 0 }, wishes: recallWishes(), trouble: "", refusal: "" });
  }

  /** Keeps in touch until the returned function is called. */
  start(onNewSession: () => void) {
    const leave = keepPresent();
    const loop = repeat(async () => {
      const known = this.state.game?.session;
      await this.poll().catch((error) => this.set({ trouble: messageOf(error) }));
      if (known && known !== this.state.game?.session) onNewSession();
      return this.state.trouble ? RETRY_MS : POLL_MS;
    });
    this.hurry = loop.hurry;
    return () => {
      loop.stop();
      leave();
    };
  }

  private async poll() {
    await this.sendBreakpoints();
    const { game: old, past } = this.state;
    let asked = this.state.wishes.breakpoints;
    let game = await ask("poll", {
      session: old?.session,
      timeline: old?.timeline?.id,
      since: past.moments.at(-1)?.seq,
      population: this.counting ? this.counted?.id : 0,
    });
    while (game.session !== this.state.wishes.session) {
      await this.restore(game);
      asked = this.state.wishes.breakpoints;
      game = await ask("poll", {});
    }
    const fresh = game.session !== old?.session;
    if (fresh && old?.sought && old.room === game.room && past.moments.some(isTick))
      this.set({ former: { agent: old.sought, past } });
    const history =
      fresh || game.timeline?.id !== old?.timeline?.id || game.byTurns !== old?.byTurns
        ? new History(game.byTurns)
        : this.history;
    const spans = game.timeline?.spans ?? [];
    const used = [...history.moments, ...spans, game.population].map((user) => user?.tree ?? 0);
    const shapes = await fetchShapes(new Set(used), fresh ? new Map() : past.shapes);
    history.add(spans, game.timeline?.oldest ?? 0, shapes);
    this.history = history;

    // Numbers of trees last neither a session nor a reload, so the name is what counts then.
    const trees = game.trees ?? [];
    const kept = fresh ? undefined : trees.find((tree) => tree.id === this.counted?.id);
    const name = this.counted?.name ?? game.sought?.tree;
    this.counted = kept ?? trees.find((tree) => tree.name === name) ?? trees[0];

    const { breakpoints, unsent } = this.state.wishes;
    const overtaken = unsent || breakpoints !== asked;
    this.wish({ agent: game.sought, breakpoints: overtaken ? breakpoints : (game.breakpoints ?? []) });
    this.set({
      game,
      past: { moments: history.moments, shapes, kept: game.timeline?.frames ?? 0, byTurns: game.byTurns },
      trouble: "",
    });
  }

  private async restore({ session, room, breakpoints }: State) {
    if (room !== this.state.wishes.room) this.wish(recallWishes(room));
    if (!breakpoints && this.state.wishes.breakpoints.length > 0) this.wish({ unsent: true });
    await this.sendBreakpoints();
    await ask("attach", { room, agent: this.state.wishes.agent });
    this.wish({ session });
  }

  private wish(change: Partial<Wishes>) {
    this.set({ wishes: { ...this.state.wishes, ...change } });
    keepWishes(this.state.wishes);
  }

  /** One list goes at a time, so that an older cannot arrive after a newer. */
  private sendBreakpoints() {
    const send = async () => {
      const { room, breakpoints, unsent } = this.state.wishes;
      if (!unsent) return;
      await ask("breakpoints", { room, breakpoints }).catch((error) => {
        if (!isRefusal(error)) throw error;
        this.set({ refusal: messageOf(error) });
      });
      if (breakpoints === this.state.wishes.breakpoints) this.wish({ unsent: false });
    };
    this.sending = this.sending.then(send, send);
    return this.sending;
  }

  /** Changes the breakpoints at once. The game hears of it when it can. */
  setBreakpoints = (breakpoints: Breakpoint[]) => {
    this.wish({ breakpoints, unsent: true });
    this.hurry();
  };

  /** Sends a request, and has its effect shown at once. It throws if the game refuses. */
  async send<Name extends keyof Routes>(name: Name, request: Partial<Routes[Name][0]>) {
    await this.sendBreakpoints();
    await ask(name, request);
    this.hurry();
  }

  /** Is `send` for callers with no place of their own for a refusal. */
  order<Name extends keyof Routes>(name: Name, request: Partial<Routes[Name][0]>) {
    return this.send(name, request).then(this.dismiss, (error) => this.set({ refusal: messageOf(error) }));
  }

  dismiss = () => this.set({ refusal: "" });

  /** Chooses the tree whose population is counted. */
  count(id: number) {
    this.counted = this.state.game?.trees?.find((tree) => tree.id === id) ?? this.counted;
    this.hurry();
  }
}

async function fetchShapes(ids: Set<number>, known: ReadonlyMap<number, Compiled>) {
  const shapes = new Map<number, Compiled>();
  ids.delete(0);
  for (const tree of ids) {
    try {
      shapes.set(tree, known.get(tree) ?? ((await ask("tree", { tree })) as Compiled));
    } catch (error) {
      if (!isRefusal(error)) throw error; // the tree has just gone
    }
  }
  return shapes;
}
