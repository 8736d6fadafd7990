import type { Identity, Tally } from "../generated/live";
import type { ShapeNode } from "./protocol";

export const labelOf = (node: ShapeNode) => node.name || node.type;

/** Tells a node from others of its type. */
export const fullLabelOf = ({ name, type, summary }: ShapeNode) => name || (summary ? `${type} (${summary})` : type);

export const nameOf = (agent: Pick<Identity, "name" | "id">) => agent.name || `Entity ${agent.id}`;

const PALETTE = ["#4fd1b5", "#f5c04a", "#74a9ff", "#f7727a", "#bf9bff", "#a3d95b", "#f291c4", "#ff9a52", "#6fdcff"];

/** One of a set of colours that can be told apart. */
export const colourOf = (n: number) => PALETTE[n] ?? `hsl(${n * 137.5} 55% 62%)`;

/** A value as a file writes it, but a string without its quotes. */
export function plain(json: string): string {
  try {
    return json.startsWith('"') ? JSON.parse(json) : json;
  } catch {
    return json; // it was cut short
  }
}

/** The share of a node's finished runs that succeeded. Only all is 100%, and only none is 0%. */
export function successRate({ successes, failures }: Tally): string {
  if (successes + failures === 0) return "–";
  const percent = (100 * successes) / (successes + failures);
  if (successes > 0 && percent < 1) return "<1%";
  return failures > 0 && percent > 99 ? ">99%" : `${Math.round(percent)}%`;
}

export function duration(nanos: number): string {
  if (nanos === 0) return "–";
  if (nanos < 1e3) return `${Math.round(nanos)} ns`;
  return nanos < 1e6 ? `${(nanos / 1e3).toFixed(1)} µs` : `${(nanos / 1e6).toFixed(2)} ms`;
}
