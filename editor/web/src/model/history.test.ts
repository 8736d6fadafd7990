import { expect, test } from "vitest";
import { begin, MAX_UNDO, record, redo, undo } from "./history";

test("a run of changes is one step, and undo ends the run", () => {
  const field = {};
  const typed = record(record(begin(""), "a", field), "ab", field);
  expect(undo(typed).present).toBe("");
  expect(undo(record(redo(undo(typed)), "abc", field)).present).toBe("ab");
});

test("a change after undo forgets the future", () => {
  expect(redo(record(undo(record(begin(0), 1)), 2)).present).toBe(2);
});

test("history is bounded", () => {
  let history = begin(0);
  for (let i = 1; i <= MAX_UNDO + 7; i++) history = record(history, i);
  for (let i = 0; i < 2 * MAX_UNDO; i++) history = undo(history);
  expect(history.present).toBe(7);
});
