// What package editor/internal/live sends. Go writes an empty list as null.

export interface Agent {
  key: string;
  id: number;
  name: string;
  alive: boolean;
  /** 0 if it has none. */
  tree: number;
  treeName: string;
  action: string;
  asleep: boolean;
  interval: number;
}

export interface ShapeNode {
  type: string;
  name: string;
  category: string;
  /** JSON, or "". */
  params: string;
  parent: number;
  path: string;
  calls: boolean;
}

/** A Subtree counts as an action in its caller's file, but here it has its callee below it. */
export const isAction = (node: ShapeNode) => node.category === "action" && !node.calls;

/** A compiled tree. Its nodes are numbered depth first. */
export interface Shape {
  name: string;
  nodes: ShapeNode[];
}

export const triggers = ["enter", "success", "failure", "running", "halt"] as const;

export interface Breakpoint {
  tree: string;
  path: string;
  on: (typeof triggers)[number];
}

export interface Variable {
  path: string;
  type: string;
  doc: string;
  value: string;
  /** The value is only described, and not written as in a file. */
  summary: boolean;
}

export interface Sample {
  path: string;
  world: boolean;
  value: string;
}

/** A run of frames in which the same happened to the watched agent. */
export interface Span {
  seq: number;
  from: number;
  to: number;
  start: number;
  until: number;
  mode: "ticked" | "stopped" | "joined" | "asleep" | "skipped" | "treeless" | "gone";
  tree: number;
  events: number[] | null;
  values: Sample[] | null;
}

const outcomes = ["success", "failure", "running", "halted"] as const;
export type Outcome = (typeof outcomes)[number];

export const nodeOf = (event: number) => event >> 3;
export const outcomeOf = (event: number) => outcomes[event & 3] as Outcome;
export const isEntry = (event: number) => (event & 4) !== 0;

export interface Tally {
  now: number;
  ticks: number;
  successes: number;
  failures: number;
  halts: number;
  /** Of each frame, in this node alone. */
  nanos: number;
}

export interface Population {
  tree: number;
  agents: number;
  frames: number;
  nodes: Tally[];
}

export interface State {
  session: string;
  frame: number;
  seconds: number;
  paused: boolean;
  hit: (Breakpoint & { frame: number }) | null;
  breakpoints: Breakpoint[] | null;
  trees: { id: number; name: string; agents: number }[];
  agent: Agent | null;
  timeline: { id: number; oldest: number; frames: number; spans: Span[] | null } | null;
  variables: Variable[] | null;
  world: Variable[] | null;
  population: Population | null;
  /** What is wrong with the world's set-up. A long list is cut short. */
  mistakes: { first: string[] | null; total: number };
}
