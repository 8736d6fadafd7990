import { expect, test } from "vitest";
import { indexCatalog } from "./catalog";
import { clone, elements, fromPlain, type Json, textAt } from "./json";
import * as nodes from "./nodes";
import { locate } from "./problems";
import { compact, read, write } from "./source";
import * as tree from "./tree";
import { renameVariable } from "./variables";

const catalog = indexCatalog({
  types: {},
  nodes: [
    { type: "Random", category: "composite", params: [{ name: "weights", form: "param", perChild: true, default: 1 }] },
    {
      type: "Utility",
      category: "composite",
      params: [{ name: "scores", form: "score", perChild: true, required: true }],
    },
    { type: "Invert", category: "decorator" },
    { type: "Subtree", category: "action", calls: true },
    {
      type: "SetVar",
      category: "action",
      params: [
        { name: "var", form: "variable" },
        { name: "value", form: "param" },
      ],
    },
  ],
});

const find = (file: Json, type: string) =>
  [...nodes.places(file).values()].find(({ node }) => nodes.typeOf(node) === type) as nodes.Place;
const idOf = (file: Json, type: string) => find(file, type).node.id;
const plainRoot = (file: Json) => JSON.parse(compact(file)).root;

const text = `{\r
\t"root": {"type": "Top", "extra": 1.50, "children": [\r
\t\t{"type": "Group", "children": [\r
\t\t\t{ "type":"A" }\r
\t\t]},\r
\t\t{"type": "B"}\r
\t]}\r
}`;
const edited = (change: (file: Json) => Json) => write(change(read(text).json as Json), read(text).style).text;

test("adding and removing touch only their own lines", () => {
  expect(edited((f) => tree.insert(catalog, f, { parent: idOf(f, "Top"), index: 1 }, nodes.newNode("C")))).toBe(
    text.replace('{"type": "B"}', '{"type": "C"},\r\n\t\t{"type": "B"}'),
  );
  expect(edited((f) => tree.remove(catalog, f, find(f, "B")))).toBe(text.replace(',\r\n\t\t{"type": "B"}', ""));
});

test("a wrapped branch is indented, and unwrapping restores it", () => {
  const wrapped = (f: Json) => tree.wrap(catalog, f, idOf(f, "Group"), nodes.newNode("Invert"));
  expect(edited(wrapped)).toContain(
    '\t\t{"type": "Invert", "children": [\r\n\t\t\t{"type": "Group", "children": [\r\n\t\t\t\t{ "type":"A" }\r\n\t\t\t]}\r\n\t\t]},',
  );
  expect(edited((f) => [wrapped(f)].map((g) => tree.unwrap(catalog, g, idOf(g, "Invert")))[0] as Json)).toBe(text);
});

test("random moves lose no node, and keep each weight with its child and the layout tidy", () => {
  let seed = 7;
  const below = (n: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const names = Array.from({ length: 12 }, (_, i) => i + 2);
  const root = {
    type: "Random",
    params: { weights: names },
    children: names.map((n) => ({ type: "Random", name: `${n}` })),
  };
  let file = read(write(fromPlain({ root })).text).json as Json;
  for (let i = 0; i < 300; i++) {
    const all = [...nodes.places(file).values()];
    const [from, to] = [all[below(all.length)], all[below(all.length)]] as [nodes.Place, nodes.Place];
    const moved = write(
      tree.move(catalog, file, from, { parent: to.node.id, index: below(nodes.childrenOf(to.node).length + 1) }),
    );
    file = read(moved.text).json as Json;
    expect(moved.text).toBe(write(clone(file)).text);
    expect(nodes.places(file).size).toBe(names.length + 1);
    for (const { node } of nodes.places(file).values()) {
      expect(elements(nodes.paramOf(node, "weights")).map((w) => w.raw)).toEqual(
        nodes.childrenOf(node).map((child) => textAt(child, "name")),
      );
    }
  }
});

test("a full decorator, a leaf and malformed children take no child", () => {
  for (const node of [
    { type: "Invert", children: [{}] },
    { type: "SetVar" },
    { type: "Random", children: "later" },
    3,
  ]) {
    expect(tree.hasRoom(catalog, fromPlain(node))).toBe(false);
  }
});

test("a new type drops the old type's params, keeps unknown ones, and gets its required lists", () => {
  const file = fromPlain({ root: { type: "Random", params: { weights: [2], mine: true }, children: [{ type: "A" }] } });
  expect(plainRoot(tree.retype(catalog, file, idOf(file, "Random"), "Utility")).params).toEqual({
    mine: true,
    scores: [null],
  });
});

test("renaming a variable reaches its uses and nothing else", () => {
  const using = (name: string) => ({
    variables: { [name]: { type: "string", default: "a" } },
    root: {
      type: "Top",
      name: "a",
      children: [
        { type: "SetVar", params: { var: name, value: "a" } },
        { type: "Subtree", params: { variables: { a: { var: name } } } },
      ],
    },
  });
  expect(JSON.parse(compact(renameVariable(catalog, fromPlain(using("a")), "a", "b")))).toEqual(using("b"));
});

test("a problem finds its node and field, or the call of its subtree", () => {
  const file = fromPlain({
    root: { type: "Top", children: [{ type: "A" }, { type: "Subtree", params: { tree: "sub" } }] },
  });
  const at = (name: string, pointer: string) =>
    locate(
      catalog,
      { file: name, pointer, line: 1, column: 1, message: "", warning: false },
      "ai/t.json",
      file,
      (used) => (used === "ai/sub.json" ? ["ai/deep.json"] : []),
    )[0];
  expect(at("ai/t.json", "/root/children/0/params/a~1b")).toMatchObject({
    node: idOf(file, "A"),
    path: ["params", "a/b"],
  });
  expect(at("ai/t.json", "/variables/v/type")).toMatchObject({ node: undefined, path: ["variables", "v", "type"] });
  expect(at("ai/sub.json", "/root")?.node).toBe(idOf(file, "Subtree"));
  expect(at("ai/deep.json", "/root")?.node).toBe(idOf(file, "Subtree"));
  expect(at("ai/caller.json", "/root")?.node).toBe(undefined);
});

test("a variable is renamed in expressions, but not in their strings, fields or calls", () => {
  const file = (expr: string) => fromPlain({ root: { type: "Check", params: { that: { expr } } } });
  const renamed = renameVariable(catalog, file("min(min, mint) < Health.min && mood != 'min'"), "min", "low");
  expect(compact(renamed)).toBe(compact(file("min(low, mint) < Health.min && mood != 'min'")));
});
