import { expect, test } from "vitest";
import type { Span } from "../generated/live";
import { History, momentAt } from "./history";

const nodes = (
  [
    ["Selector", "composite", -1],
    ["Sequence", "composite", 0],
    ["Scared", "condition", 1],
    ["Hide", "action", 1],
    ["Graze", "action", 0],
    ["Hungry", "condition", 0],
  ] as const
).map(([type, category, parent]) => {
  return { key: type, type, category, parent, name: "", params: "", summary: "", calls: false, mark: "", path: type };
});
const shapes = new Map(["sheep", "sheep", "goat"].map((name, i) => [i + 1, { name, nodes }]));

/** Events are written as a node and an outcome, after + if the node was entered: "+1R". */
function span(seq: number, events: string, more: Partial<Span> = {}): Span {
  const code = (e: string) => Number(e.at(-2)) * 8 + (e[0] === "+" ? 4 : 0) + "SFRH".indexOf(e.slice(-1));
  const base = {
    seq,
    from: seq,
    to: seq,
    start: 0,
    until: 0,
    tree: 1,
    values: null,
    situation: "",
    heard: null,
    read: null,
    why: null,
  };
  return { ...base, choices: null, mode: "ticked", events: events.split(" ").map(code), ...more };
}
const fear = (value: unknown) => ({ values: [{ path: "fear", type: "int", world: false, value: String(value) }] });

function told(...spans: Span[]) {
  const history = new History();
  history.add(spans, 1, shapes);
  return history.moments.map(({ changes }) => changes.map(({ subject, text }) => `${subject} ${text}`).join(", "));
}

test("a flip is found across frames in which the agent was not ticked", () => {
  const spans = [
    span(1, "+2F 4R", fear(0)),
    span(2, "4R", { mode: "skipped", ...fear(0) }),
    span(3, "+2S +3R 4H", fear(1)),
  ];
  expect(told(...spans)).toEqual(["", "", "fear 0 → 1, Scared became true, Hide started, Graze was halted"]);
  const history = new History();
  history.add(spans, 1, shapes);
  expect(momentAt(history.moments, 2)?.statuses.get("Scared")).toBe("failure");
});

test("the first flip after an agent is picked is named, and a condition beside it is not", () => {
  const joined = span(1, "0R 1R 3R", { mode: "joined" });
  expect(told(joined, span(2, "+2F 3H 1F +5F +4R 0R"))[1]).toBe("Scared is now false, Hide was halted, Graze started");
});

test("a condition flips across a reload, but not across a change of tree", () => {
  expect(told(span(1, "+2F"), span(2, "+2S", { tree: 2 }), span(3, "+2F", { tree: 3 }))).toEqual([
    "",
    "The agent took a new version of sheep, Scared became true",
    "The agent began goat",
  ]);
});

test("every change of a variable is listed, but a counter only at first and beside other changes", () => {
  const set = span(2, "4R", { mode: "changed", from: 1, to: 1, ...fear("alert") });
  expect(told(span(1, "4R", fear("calm")), set, span(3, "4R", fear("curious")))).toEqual([
    "",
    "fear calm → alert",
    "fear alert → curious",
  ]);

  const counting = [0, 1, 2, 3, 4].map((n) => span(n + 1, "4R", fear(n)));
  const later = [span(6, "4H", { to: 8, ...fear(5) }), span(9, "4R", fear(6))];
  expect(told(...counting, ...later).slice(3)).toEqual([
    "fear 2 → 3",
    "",
    "fear 4 → 5, Graze was halted",
    "fear 5 → 6",
  ]);
});

test("a span that is sent again grows, and old ones are forgotten", () => {
  const history = new History();
  history.add([span(1, "+2F"), span(2, "+2S")], 1, shapes);
  history.add([span(2, "+2S", { to: 9 })], 2, shapes);
  expect(history.moments.map((m) => [m.from, m.to, m.changes.length])).toEqual([[2, 9, 1]]);
});
