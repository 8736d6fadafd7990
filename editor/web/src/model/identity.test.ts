import { expect, test } from "vitest";
import { changeBetween, reconcile } from "./identity";
import { fromPlain, type Json } from "./json";
import { nameOf, places, typeOf } from "./nodes";

const wait = (duration: string) => ({ type: "Wait", params: { duration } });
const file = (children: unknown[], variables?: unknown) =>
  fromPlain({ ...(variables ? { variables } : {}), root: { type: "Selector", children } });
const ids = (json: Json) => [...places(json).keys()];

test("nodes keep their ids when others come, go or change around them", () => {
  const old = file([wait("1s"), wait("2s"), { type: "Sequence", children: [{ type: "Chase" }] }]);
  const [root, , second, sequence, chase] = ids(old);
  const next = reconcile(
    old,
    file([{ type: "Sequence", children: [{ type: "Flee" }] }, wait("2s"), { type: "Chase" }]),
  );
  expect(ids(next)).toEqual([root, sequence, expect.not.stringMatching(`^(${ids(old).join("|")})$`), second, chase]);
});

test("no two nodes get one id, however alike they are", () => {
  const twins = (n: number) => file(Array(n).fill({ type: "Sequence", children: [wait("1s"), wait("1s")] }));
  expect(places(reconcile(twins(2), twins(5))).size).toBe(16);
});

test("a change is looked for where it was made", () => {
  const old = file([wait("1s"), { type: "Idle" }], { a: { type: "int" } });
  const where = (next: Json) => {
    const json = reconcile(old, next);
    const { part, node } = changeBetween(old, json);
    const found = places(json).get(node ?? "")?.node;
    return `${part} ${nameOf(found) || typeOf(found)}`.trim();
  };
  expect(where(file([wait("3s"), { type: "Idle" }], { a: { type: "int" } }))).toBe("node Wait");
  expect(where(file([wait("1s")], { a: { type: "int" } }))).toBe("node Selector");
  expect(where(file([wait("1s"), { type: "Idle" }], { a: { type: "bool" } }))).toBe("variables");
});
