import type { Agent, ShapeNode, Tally } from "./protocol";

export const labelOf = (node: ShapeNode) => node.name || node.type;

export const nameOf = (agent: Agent) => agent.name || `Entity ${agent.id}`;

export const count = (n: number) => n.toLocaleString("en");

export const plural = (n: number, noun: string) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** A value as a file writes it, but a string without its quotes. */
export function plain(json: string): string {
  try {
    return json.startsWith('"') ? JSON.parse(json) : json;
  } catch {
    return json; // it was cut short
  }
}

/** A node's params, each as its name and its value or variable. */
export function paramsOf(node: ShapeNode): [string, string][] {
  const show = (value: unknown) => {
    if (value instanceof Object && "expr" in value) return String(value.expr);
    return value instanceof Object && "var" in value ? `$${value.var}` : plain(JSON.stringify(value));
  };
  return Object.entries(JSON.parse(node.params || "{}")).map(([name, value]) => [name, show(value)]);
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
