import { expect, test } from "vitest";
import { History, momentAt } from "./history";
import type { Shape, Span } from "./protocol";

const node = (type: string, category: string) => ({
  type,
  category,
  name: "",
  params: "",
  parent: 0,
  calls: false,
  path: type,
});
const nodes = [node("Scared", "condition"), node("Hide", "action"), node("Graze", "action")];
const shapes = new Map<number, Shape>([1, 2].map((id) => [id, { name: "sheep", nodes }]));

/** Events are written as a node and an outcome, after + if the node was entered: "+1R". */
function span(seq: number, events: string, more: Partial<Span> = {}): Span {
  const code = (e: string) => Number(e.at(-2)) * 8 + (e[0] === "+" ? 4 : 0) + "SFRH".indexOf(e.slice(-1));
  const base = { seq, from: seq, to: seq, start: 0, until: 0, tree: 1, values: null };
  return { ...base, mode: "ticked", events: events.split(" ").map(code), ...more };
}
const fear = (value: string) => ({ values: [{ calls: false, path: "fear", world: false, value }] });
const told = (history: History) => history.moments.map((m) => m.changes.map((c) => `${c.subject} ${c.text}`));

test("a flip is found across frames in which the agent was not ticked", () => {
  const history = new History();
  const skipped = span(2, "2R", { mode: "skipped", ...fear("0") });
  history.add([span(1, "+0F 2R", fear("0")), skipped, span(3, "+0S +1R 2H", fear("1"))], 1, shapes);
  expect(told(history)).toEqual([[], [], ["fear 0 → 1", "Scared became true", "Hide started", "Graze was halted"]]);
  expect(momentAt(history.moments, 2)?.statuses.get(0)).toBe("failure");
});

test("a new tree's conditions have not flipped", () => {
  const history = new History();
  history.add([span(1, "+0F"), span(2, "+0S", { tree: 2 })], 1, shapes);
  expect(told(history)).toEqual([[], ["The agent began sheep"]]);
});

test("a span that is sent again grows, and old ones are forgotten", () => {
  const history = new History();
  history.add([span(1, "+0F"), span(2, "+0S")], 1, shapes);
  history.add([span(2, "+0S", { to: 9 })], 2, shapes);
  expect(history.moments.map((m) => [m.from, m.to])).toEqual([[2, 9]]);
  expect(told(history)).toEqual([["Scared became true"]]);
});
