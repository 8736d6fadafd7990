import { ApiError, api } from "../api";
import type { Node, Population, Routes, State, Tone, Tree } from "../generated/live";

/** Sends one of the debugger's requests. */
export const ask = <Name extends keyof Routes>(name: Name, request: Partial<Routes[Name][0]>, init?: RequestInit) =>
  api<Routes[Name][1]>(`live/${name}`, request, init);

export const agentsIn = ({ trees }: State) => (trees ?? []).reduce((sum, { agents }) => sum + agents, 0);

/** A compiled tree. Its nodes are numbered depth first, and keep their keys through reloads. */
export type Compiled = Tree & { nodes: Node[] };
export type ShapeNode = Node;

/** A Subtree counts as an action in its caller's file, but here it has its callee below it. */
export const isAction = (node: ShapeNode) => node.category === "action" && !node.calls;

export function* ancestors({ nodes }: Compiled, node: ShapeNode) {
  for (let above = nodes[node.parent]; above; above = nodes[above.parent]) yield above;
}

export type Outcome = Exclude<Tone, "">;
export const outcomes: readonly Outcome[] = ["success", "failure", "running", "halted"];

export const nodeOf = (event: number) => event >> 3;
export const outcomeOf = (event: number) => outcomes[event & 3] as Outcome;
export const isEntry = (event: number) => (event & 4) !== 0;

/** Whether any agent has been ticked since counting began. Until then, nothing is known of what is never reached. */
export const hasCounted = ({ nodes }: Population) => !!nodes?.[0]?.ticks;

/** Whether the game has answered, and said no. */
export const isRefusal = (error: unknown) => error instanceof ApiError && error.status === 422;
