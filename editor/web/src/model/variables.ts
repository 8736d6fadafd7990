import type { Catalog, Fields } from "./catalog";
import {
  fromPlain,
  get,
  type Json,
  mapItems,
  mapShelf,
  members,
  renameKey,
  set,
  stringOf,
  textAt,
  unlessEmpty,
} from "./json";
import { FILE_KEYS, freeName, paramOf, setParam, typeOf } from "./nodes";
import { CONSTANTS } from "./vocabulary";

export const variablesOf = (file?: Json) => members(get(file, "variables"));

export const declarationOf = (file: Json | undefined, name = "") => get(get(file, "variables"), name);

export const setVariable = (file: Json, name: string, declaration?: Json) =>
  set(file, "variables", unlessEmpty(set(get(file, "variables"), name, declaration)), FILE_KEYS);

export const scopeOf = (declaration?: Json) =>
  textAt(declaration, "scope") || (get(declaration, "world")?.raw === "true" ? "world" : "tree");

/** The name in {"var": NAME}. */
export const referenceIn = (value?: Json) => stringOf(get(value, "var"));

/** The text in {"expr": TEXT}. */
export const expressionIn = (value?: Json) => stringOf(get(value, "expr"));

export const isIdentifier = (name: string) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);

// A name is a variable's unless it is in quotes, follows a dot or is called.
const NAME = /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\.\s*[\p{L}\p{N}_]+|([\p{L}\p{N}_]+)(?![\p{L}\p{N}_]|\s*\()/gu;

/** Why a variable cannot have a name, or "". Expressions would take it for something else. */
export function reservedFor(components: Fields, name: string) {
  if (Object.hasOwn(CONSTANTS, name)) return `${name} has a meaning of its own in expressions.`;
  return Object.hasOwn(components, name) ? `${name} is a component's name in expressions.` : "";
}

export const freeVariable = (file: Json | undefined, wanted: string, alsoTaken: readonly string[] = []) =>
  freeName([...variablesOf(file).map((item) => item.key), ...Object.keys(CONSTANTS), ...alsoTaken], wanted);

type Mapping = (name: string, inExpression: boolean) => string;

function mapValue(catalog: Catalog, value: Json, map: Mapping): Json {
  for (const [key, text, mapped] of [
    ["var", referenceIn(value), (name: string) => map(name, false)],
    ["expr", expressionIn(value), (text: string) => text.replace(NAME, (all, name) => (name ? map(name, true) : all))],
  ] as const) {
    const next = text && mapped(text);
    if (next !== text) return set(value, key, fromPlain(next));
  }
  const scores = catalog.get(typeOf(value))?.category === "score";
  return scores ? mapNode(catalog, value, map) : mapItems(value, (inner) => mapValue(catalog, inner, map));
}

/** Whether a value that was put aside is a param which names a variable. */
const isVariableParam = (catalog: Catalog, key: string) =>
  [...catalog.values()].some(({ params }) =>
    params?.some(({ name, form }) => form === "variable" && key === `param ${name}`),
  );

/** Passes each use of a variable in a branch through `map`, also in what has been put aside. */
export function mapNode(catalog: Catalog, node: Json, map: Mapping): Json {
  for (const { name, form } of catalog.get(typeOf(node))?.params ?? []) {
    const bare = form === "variable" ? stringOf(paramOf(node, name)) : undefined;
    if (bare && map(bare, false) !== bare) node = setParam(node, name, fromPlain(map(bare, false)));
  }
  node = mapShelf(node, (value, key) => {
    const bare = isVariableParam(catalog, key) && stringOf(value);
    return bare && map(bare, false) !== bare ? fromPlain(map(bare, false)) : mapValue(catalog, value, map);
  });
  return mapItems(node, (value, key) => {
    if (key === "params") return mapItems(value, (param) => mapValue(catalog, param, map));
    return key === "children" ? mapItems(value, (child) => mapNode(catalog, child, map)) : value;
  });
}

/** The names that a branch reads, with what it carries, and for each whether an expression does. */
export function namesIn(catalog: Catalog, node?: Json): ReadonlyMap<string, boolean> {
  const names = new Map<string, boolean>();
  const note: Mapping = (name, inExpression) => {
    names.set(name, inExpression || !!names.get(name));
    return name;
  };
  if (node) mapNode(catalog, node, note);
  return names;
}

/** Renames a variable, and every use of it in the file. */
export const renameVariable = (catalog: Catalog, file: Json, from: string, to: string): Json =>
  mapItems(file, (value, key) => {
    if (key === "variables") return renameKey(value, from, to);
    return key === "root" ? mapNode(catalog, value, (name) => (name === from ? to : name)) : value;
  });
