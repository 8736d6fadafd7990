import { useEffect, useState, useSyncExternalStore } from "react";
import { ApiError, api, messageOf } from "../api";
import { History, type Moment } from "./history";
import type { Agent, Breakpoint, Shape, State } from "./protocol";

const POLL_MS = 100;
const RETRY_MS = 700;
const SEEK_MS = 10_000;

export interface Snapshot {
  /** The latest that the game said, which stays while it is away. */
  state?: State;
  moments: readonly Moment[];
  shapes: ReadonlyMap<number, Shape>;
  /** Why the game cannot be reached, or "". */
  trouble: string;
  /** Why the game refused the last order, or "". */
  refusal: string;
}

/** What a page asks for again when it finds a new session: the game has restarted, or had let go. */
interface Wishes {
  breakpoints: Breakpoint[];
  agent?: Agent;
}

const WISHES = `thicket-debug:${location.pathname}`;

/** The page's line to the game. It has one poll under way at most, so a slow page asks less often. */
export class Link {
  private snapshot: Snapshot = { moments: [], shapes: new Map(), trouble: "", refusal: "" };
  private listeners = new Set<() => void>();
  private history = new History();
  private wishes: Wishes = JSON.parse(sessionStorage.getItem(WISHES) ?? '{"breakpoints": []}');
  private counted?: { id: number; name: string };
  /** The agent to watch again, which a game that has only just started may not have yet. */
  private missed?: { agent: Agent; until: number };
  /** Rises when a change of breakpoints is sent and again when it is answered. */
  private edits = 0;
  private hurry = () => {};

  read = () => this.snapshot;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  private publish(news: Partial<Snapshot>) {
    this.snapshot = { ...this.snapshot, ...news };
    for (const listener of this.listeners) listener();
  }

  /** Polls until the returned function is called. */
  start() {
    let stopped = false;
    void (async () => {
      while (!stopped) {
        const hurried = new Promise<void>((resolve) => {
          this.hurry = resolve;
        });
        await this.poll().catch((error) => this.publish({ trouble: messageOf(error) }));
        const pause = this.snapshot.trouble ? RETRY_MS : POLL_MS;
        await Promise.race([hurried, new Promise((resolve) => setTimeout(resolve, pause))]);
      }
    })();
    return () => {
      stopped = true;
    };
  }

  private async poll() {
    const [old, edits] = [this.snapshot.state, this.edits];
    const since = this.history.moments.at(-1)?.seq;
    const request = { session: old?.session, timeline: old?.timeline?.id, since, population: this.counted?.id };
    let state = await api<State>("live/poll", request);
    const fresh = state.session !== old?.session;
    if (fresh) {
      await this.restore(state);
      state = await api<State>("live/poll", {});
    }
    await this.seek(state);
    const history = fresh || state.timeline?.id !== old?.timeline?.id ? new History() : this.history;
    const spans = state.timeline?.spans ?? [];
    const used = [...history.moments, ...spans, state.population].map((user) => user?.tree ?? 0);
    const shapes = await fetchShapes(new Set(used), fresh ? new Map() : this.snapshot.shapes);
    history.add(spans, state.timeline?.oldest ?? 0, shapes);
    this.history = history;

    // Numbers of trees last neither a session nor a reload, so the name is what counts then.
    const { trees } = state;
    const kept = fresh ? undefined : trees.find((tree) => tree.id === this.counted?.id);
    const name = this.counted?.name ?? (state.agent ?? this.missed?.agent)?.treeName;
    this.counted = kept ?? trees.find((tree) => tree.name === name) ?? trees[0];

    if (edits !== this.edits) state.breakpoints = this.snapshot.state?.breakpoints ?? null; // the answer is older
    this.wishes = { breakpoints: state.breakpoints ?? [], agent: state.agent ?? this.missed?.agent };
    sessionStorage.setItem(WISHES, JSON.stringify(this.wishes));
    this.publish({ state, moments: history.moments, shapes, trouble: "" });
  }

  private async restore(state: State) {
    const { breakpoints, agent } = this.wishes;
    if (!state.breakpoints && breakpoints.length > 0) await api("live/breakpoints", { breakpoints });
    this.missed = agent && { agent, until: Date.now() + SEEK_MS };
  }

  private async seek(state: State) {
    if (state.agent || Date.now() > (this.missed?.until ?? 0)) this.missed = undefined;
    if (!this.missed) return;
    const { agent } = this.missed;
    const { agents } = await api<{ agents: Agent[] }>("live/agents", { query: agent.name || `#${agent.id}` });
    const alike = agents.filter(
      (other) => other.name === agent.name && (agent.name || other.treeName === agent.treeName),
    );
    const same = alike.find((other) => other.id === agent.id) ?? alike[0];
    if (same) await this.order("select", { agent: same.key });
  }

  /** Sends a request, and has its effect shown at once. It throws if the game refuses. */
  async send(name: string, request: object) {
    await api(`live/${name}`, request);
    this.hurry();
  }

  /** Is `send` for callers with no place of their own for a refusal. */
  order = (name: string, request: object) =>
    this.send(name, request).then(this.dismiss, (error) => this.publish({ refusal: messageOf(error) }));

  dismiss = () => this.publish({ refusal: "" });

  /** Changes the breakpoints. They show at once, so that a second quick click builds on the first. */
  setBreakpoints = (breakpoints: Breakpoint[]) => {
    const { state } = this.snapshot;
    this.publish({ state: state && { ...state, breakpoints } });
    this.edits++;
    void this.order("breakpoints", { breakpoints }).then(() => this.edits++);
  };

  /** Chooses the tree whose population is counted. */
  count(id: number) {
    this.counted = this.snapshot.state?.trees.find((tree) => tree.id === id) ?? this.counted;
    this.hurry();
  }
}

async function fetchShapes(ids: Set<number>, known: ReadonlyMap<number, Shape>) {
  const shapes = new Map<number, Shape>();
  ids.delete(0);
  for (const tree of ids) {
    try {
      shapes.set(tree, known.get(tree) ?? (await api<Shape>("live/tree", { tree })));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 422)) throw error; // the tree has just gone
    }
  }
  return shapes;
}

export function useLink(): [Link, Snapshot] {
  const [link] = useState(() => new Link());
  useEffect(() => link.start(), [link]);
  return [link, useSyncExternalStore(link.subscribe, link.read)];
}
