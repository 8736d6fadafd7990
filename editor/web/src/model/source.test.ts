import { expect, test } from "vitest";
import { fromPlain, get, type Json, set } from "./json";
import { compact, parse, read, write } from "./source";

const rewrite = (text: string, change = (json: Json) => json) => {
  const { json, style } = read(text);
  return json && write(change(json), style).text;
};

test("any spelling and spacing is written back as it was", () => {
  let seed = 1;
  const pick = <T>(options: T[]) => {
    seed = (seed * 48271) % 2147483647;
    return options[seed % options.length] as T;
  };
  const gap = () => pick(["", " ", "\n", "\n  ", "\r\n\t", "\n\n    ", " \n \t"]);
  const list = (item: () => string) =>
    Array.from({ length: pick([0, 1, 2, 4]) }, () => gap() + item() + gap()).join(",") + gap();
  const object = (depth: number) =>
    `{${list(() => `"${pick(["a", "2", "\\u0061", "__proto__", "children"])}"${gap()}:${gap()}${value(depth)}`)}}`;
  const value = (depth: number): string => {
    const kind = depth > 3 ? "scalar" : pick(["scalar", "array", "object"]);
    if (kind === "scalar") return pick(["1.50", "-0", "1E+400", "9007199254740993", '"\\/\\u0000é$&"', "null", "true"]);
    return kind === "array" ? `[${list(() => value(depth + 1))}]` : object(depth + 1);
  };
  for (let i = 0; i < 500; i++) {
    const text = gap() + object(0) + gap();
    expect(rewrite(text)).toBe(text);
  }
});

test.each(["", "{", '{"a": 1,}', "{} // note", "[]", "3", `{"a":${"[".repeat(9000)}${"]".repeat(9000)}}`])(
  "text %# has no content to edit",
  (text) => {
    expect(read(text)).toMatchObject({ text, json: undefined });
  },
);

test("new members follow the file's habits", () => {
  const add = (json: Json) => set(json, "root", set(get(json, "root"), "params", fromPlain({ n: 1 })));
  const expanded = (root: object) => JSON.stringify({ root }, null, "\t").replaceAll("\n", "\r\n");
  expect(rewrite(expanded({ type: "A" }), add)).toBe(expanded({ type: "A", params: { n: 1 } }));
  expect(rewrite('{\n  "root": { "type": "A" }\n}', add)).toBe('{\n  "root": { "type": "A", "params": {"n": 1} }\n}');
});

test("of duplicate keys the first is edited, and the other kept", () => {
  expect(rewrite('{"a":1,"a":2}', (json) => set(json, "a", fromPlain(3)))).toBe('{"a":3,"a":2}');
});

test("a value fits on one line", () => {
  expect(compact(parse('{"a":\n[1.0,\n2]}') as Json)).toBe('{"a": [1.0, 2]}');
});
