// One file uses another by calling it as a subtree, or by being a kind of it.

import type { Catalog } from "./catalog";
import { fromPlain, get, type Json, mapItems, renameKey, set, stringOf, textAt, unlessEmpty } from "./json";
import { paramOf, places, setParam, typeOf, update } from "./nodes";

export const stemOf = (file: string) => file.replace(/\.json$/, "");
export const folderOf = (file: string) => file.slice(0, file.lastIndexOf("/") + 1);
/** What files in the same folder call it. */
export const shortNameOf = (file: string) => stemOf(file).slice(folderOf(file).length);

const beside = (file: string, name?: string) => (name ? `${folderOf(file)}${name}.json` : undefined);

/** The file that a node in `file` calls. */
export const calleeOf = (catalog: Catalog, file: string, node?: Json) =>
  catalog.get(typeOf(node))?.calls ? beside(file, stringOf(paramOf(node, "tree"))) : undefined;

/** The file that `file` is a kind of. */
export const baseOf = (file: string, json?: Json) => beside(file, textAt(json, "kindOf"));

export function usedBy(catalog: Catalog, file: string, json: Json): string[] {
  const callees = [...places(json).values()].map(({ node }) => calleeOf(catalog, file, node));
  return [...new Set([baseOf(file, json), ...callees])].flatMap((used) => used ?? []);
}

/** The files that some number of steps lead to, nearest first. Cycles do no harm. */
export function reach(start: string, step: (file: string) => readonly string[]): string[] {
  const found = new Set([start]);
  for (const file of found) for (const next of step(file)) found.add(next);
  return [...found].slice(1);
}

function mapCalls(
  catalog: Catalog,
  file: string,
  json: Json,
  callees: readonly string[],
  change: (node: Json) => Json,
) {
  const calls = [...places(json).values()].filter(({ node }) => callees.includes(calleeOf(catalog, file, node) ?? ""));
  return calls.reduce((changed, { node }) => update(changed, node.id, change), json);
}

/** Makes a file use `to` where it used `from`. */
export function redirect(catalog: Catalog, file: string, json: Json, from: string, to: string): Json {
  const name = () => fromPlain(shortNameOf(to));
  if (baseOf(file, json) === from) json = set(json, "kindOf", name());
  return mapCalls(catalog, file, json, [from], (node) => setParam(node, "tree", name()));
}

/** Follows the renaming of a variable that some other files have or, with no new name, its deletion. */
export function renameGiven(
  catalog: Catalog,
  file: string,
  json: Json,
  owners: readonly string[],
  from: string,
  to?: string,
): Json {
  const within = (object: Json, member: string) => {
    const given = get(object, member);
    if (!given || !get(given, from)) return object;
    return set(object, member, to ? renameKey(given, from, to) : unlessEmpty(set(given, from, undefined)));
  };
  if (owners.includes(baseOf(file, json) ?? "") && get(json, "defaults")) json = within(json, "defaults");
  return mapCalls(catalog, file, json, owners, (node) =>
    mapItems(node, (value, key) => (key === "params" ? within(value, "variables") : value)),
  );
}
