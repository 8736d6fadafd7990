import type { Catalog } from "./catalog";
import { fromPlain, get, type Json, members, renameKey, set, stringOf, textAt, unlessEmpty } from "./json";
import { FILE_KEYS, paramOf, setParam, typeOf } from "./tree";

export const variablesOf = (file?: Json) => members(get(file, "variables"));

export const typeOfVariable = (file: Json, name?: string) => textAt(get(get(file, "variables"), name ?? ""), "type");

export const setVariable = (file: Json, name: string, declaration?: Json) =>
  set(file, "variables", unlessEmpty(set(get(file, "variables"), name, declaration)), FILE_KEYS);

/** The name in {"var": NAME}. */
export const referenceIn = (value?: Json) => stringOf(get(value, "var"));

/** The text in {"expr": TEXT}. */
export const expressionIn = (value?: Json) => stringOf(get(value, "expr"));

// A name is a variable's unless it is in quotes, follows a dot or is called.
const NAME = /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\.\s*[\p{L}\p{N}_]+|([\p{L}\p{N}_]+)(?![\p{L}\p{N}_]|\s*\()/gu;

export function freeName(file: Json, wanted: string): string {
  const taken = new Set(variablesOf(file).map((item) => item.key));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = wanted + n;
  return name;
}

const mapItems = (json: Json, change: (value: Json, key: string) => Json): Json => ({
  ...json,
  items: json.items.map((item) => ({ ...item, value: change(item.value, item.key) })),
});

/** Renames a variable, and every use of it in the file. */
export function renameVariable(catalog: Catalog, file: Json, from: string, to: string): Json {
  const inValue = (value: Json): Json => {
    if (referenceIn(value) === from) return set(value, "var", fromPlain(to));
    const expression = expressionIn(value);
    const renamed = expression?.replace(NAME, (text, name) => (name === from ? to : text));
    if (renamed !== expression) return set(value, "expr", fromPlain(renamed));
    return catalog.get(typeOf(value))?.category === "score" ? inNode(value) : mapItems(value, inValue);
  };
  const inNode = (node: Json): Json => {
    for (const { name, form } of catalog.get(typeOf(node))?.params ?? []) {
      if (form === "variable" && stringOf(paramOf(node, name)) === from) node = setParam(node, name, fromPlain(to));
    }
    return mapItems(node, (value, key) => {
      if (key === "params") return mapItems(value, inValue);
      return key === "children" ? mapItems(value, inNode) : value;
    });
  };
  return mapItems(file, (value, key) => {
    if (key === "variables") return renameKey(value, from, to);
    return key === "root" ? inNode(value) : value;
  });
}
